package dev.oarlock.cli.train.internal;

import dev.oarlock.cli.Command;
import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.UsageException;
import dev.oarlock.cli.master.ConnectionFlags;
import dev.oarlock.core.Settings;
import dev.oarlock.master.Connection;
import dev.oarlock.master.MasterClient;
import dev.oarlock.train.job.TrainingJob;
import dev.oarlock.train.job.TrainingOptions;
import dev.oarlock.train.job.UnusableOptionException;
import java.io.IOException;
import org.osgi.service.component.annotations.Component;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** Trains or fine-tunes a model. */
@Component(service = Command.class)
public final class TrainCommand extends Command {
  public TrainCommand() {
    super("train", "Train or fine-tune a model on labelled data.");
  }

  @Override
  public void describe(CommandSpec spec) {
    TrainFlags.describe(spec);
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
    TrainingOptions options = TrainFlags.read(call);
    try (ProgressReport report = new ProgressReport(call);
        TrainingJob job = new TrainingJob(call.engine(), call.model(), options, report)) {
      if (!TrainFlags.hasMaster(call)) {
        job.train();
        return;
      }
      long samples;
      try (MasterClient first = ConnectionFlags.connect(call, ConnectionFlags.FIRST_PATIENCE)) {
        samples = job.announce(first);
      }
      try (MasterClient master = ConnectionFlags.connect(call, Connection.DEFAULT_PATIENCE)) {
        job.train(master, samples);
      }
    } catch (UnusableOptionException e) {
      throw new UsageException(e.getMessage());
    } catch (IOException e) {
      throw Invocation.cannotWrite(options.output(), e);
    }
  }
}
