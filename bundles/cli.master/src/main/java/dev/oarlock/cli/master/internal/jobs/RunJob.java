package dev.oarlock.cli.master.internal.jobs;

import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Job;
import dev.oarlock.cli.Options;
import dev.oarlock.core.Model;
import dev.oarlock.master.worker.ModelHandler;
import java.io.IOException;
import java.io.OutputStream;
import picocli.CommandLine.Model.CommandSpec;

/** {@code oarlock worker ... run}. */
final class RunJob implements Job {
  @Override
  public String name() {
    return "run";
  }

  @Override
  public String summary() {
    return "Run a model on .npy or .npz files, or on RecordIO records that hold such.";
  }

  @Override
  public void describe(CommandSpec spec) {
    Options.of(spec).model();
  }

  @Override
  public String resultSuffix() {
    return ".npz";
  }

  @Override
  public Runner open(Invocation call) {
    Model model = call.engine().load(call.model());
    ModelHandler handler = new ModelHandler(model);
    return new Runner() {
      @Override
      public void apply(Input input, OutputStream result) throws IOException {
        handler.apply(input.name(), input.bytes(), result);
      }

      @Override
      public void close() {
        model.close();
      }
    };
  }
}
