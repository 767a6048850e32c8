package dev.oarlock.master.go.internal;

import dev.oarlock.cli.Command;
import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.UsageException;
import dev.oarlock.master.flags.ConnectionFlags;
import java.io.IOException;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.Component;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Runs the master, or asks one for its status. */
@Component
public final class MasterCommand implements Command {
  @Override
  public String name() {
    return "master";
  }

  @Override
  public String summary() {
    return "Share a dataset out among workers; 'master status' shows how far they are.";
  }

  @Override
  public void describe(CommandSpec spec) {
    spec.addPositional(
        PositionalParamSpec.builder()
            .index("0")
            .arity("0..1")
            .type(String.class)
            .paramLabel("status")
            .description("Show the progress of a running master, and what has failed.")
            .build());
    MasterProcess.describe(spec);
    ConnectionFlags.describeShared(spec);
    StatusReport.describe(spec);
  }

  @Override
  public void run(Invocation call) throws IOException, InterruptedException {
    switch (call.positional()) {
      case "" -> {
        refuse(call, StatusReport::describe, "is for 'master status'");
        MasterProcess.run(call);
      }
      case "status" -> {
        refuse(call, MasterProcess::describe, "is not for 'master status'");
        StatusReport.print(call);
      }
      default ->
          throw new UsageException(
              "'" + call.positional() + "' is not 'status', and files go after --dataset");
    }
  }

  private static void refuse(Invocation call, Consumer<CommandSpec> options, String reason) {
    CommandSpec others = CommandSpec.create();
    options.accept(others);
    for (OptionSpec option : others.options()) {
      if (call.has(option.longestName())) {
        throw new UsageException(option.longestName() + " " + reason);
      }
    }
  }
}
