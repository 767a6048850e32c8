package dev.oarlock.train.internal.command;

import dev.oarlock.cli.Command;
import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.UsageException;
import dev.oarlock.core.Settings;
import dev.oarlock.master.Connection;
import dev.oarlock.master.MasterClient;
import dev.oarlock.master.flags.ConnectionFlags;
import dev.oarlock.train.internal.data.Loader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.osgi.service.component.annotations.Component;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** Trains or fine-tunes a model. */
@Component
public final class TrainCommand implements Command {
  /** A master that has never answered is more likely mistyped than restarting. */
  private static final Duration FIRST_PATIENCE = Duration.ofSeconds(30);

  @Override
  public String name() {
    return "train";
  }

  @Override
  public String summary() {
    return "Train or fine-tune a model on labelled data.";
  }

  @Override
  public void describe(CommandSpec spec) {
    Flags.describe(spec);
    ConnectionFlags.describeClient(spec);
    ConnectionFlags.describeShared(spec);
  }

  @Override
  public Settings settings(Settings chosen, ParseResult arguments) {
    if (arguments.hasMatchedOption("--use-gpu")) {
      throw new UsageException("--use-gpu is given, but training runs on the CPU only");
    }
    return chosen.withUseGpu(false);
  }

  @Override
  public void run(Invocation call) throws InterruptedException {
    Flags flags = new Flags(call);
    Setup setup = Setup.of(call, flags);
    Settings settings = call.engine().settings();
    try (Report report = new Report(call, flags.epochs);
        Loader loader =
            new Loader(
                setup.intake().names(),
                settings.threads() * settings.trainerCount(),
                report::warn)) {
      if (!flags.distributed) {
        try (Run run =
            new Run(call.engine(), flags, setup, loader, report, setup.training().size())) {
          Epochs.train(run);
        }
        return;
      }
      try (MasterClient master =
              ConnectionFlags.taskMaster(call.engine())
                  .connect(ConnectionFlags.read(call, Connection.DEFAULT_PATIENCE));
          Run run = new Run(call.engine(), flags, setup, loader, report, meetMaster(call, setup))) {
        new Passes(run, master).train();
      }
    } catch (IOException e) {
      throw Invocation.cannotWrite(flags.output, e);
    }
  }

  /** Gives a master without a dataset the pictures, and returns how many samples a pass has. */
  private static long meetMaster(Invocation call, Setup setup) {
    if (call.has("--data") && setup.pictureFolder().isEmpty()) {
      throw new UsageException(
          "with a master, --data names pictures; give RecordIO files to the master itself");
    }
    try (MasterClient master =
        ConnectionFlags.taskMaster(call.engine())
            .connect(ConnectionFlags.read(call, FIRST_PATIENCE))) {
      if (master.status().tasks() == 0) {
        Path folder =
            setup
                .pictureFolder()
                .orElseThrow(
                    () -> new UsageException("the master has no dataset, and --data is missing"));
        master.setDataset(List.of(folder.toAbsolutePath()));
      }
      return call.has("--data") ? setup.training().size() : master.status().inputs();
    }
  }
}
