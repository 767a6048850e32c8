package dev.oarlock.cli.master.internal.serve;

import dev.oarlock.cli.Command;
import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Options;
import dev.oarlock.cli.UsageException;
import dev.oarlock.cli.master.ConnectionFlags;
import dev.oarlock.core.BadInputException;
import dev.oarlock.core.ServiceUnavailableException;
import dev.oarlock.master.server.MasterOptions;
import dev.oarlock.master.server.MasterServer;
import java.io.IOException;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.Component;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Runs the master, or asks one for its status. */
@Component(service = Command.class)
public final class MasterCommand extends Command {
  public MasterCommand() {
    super("master", "Share a dataset out among workers; 'master status' shows how far they are.");
  }

  @Override
  public void describe(CommandSpec spec) {
    Options.of(spec)
        .optionalPositional(
            "status", "Show the progress of a running master, and what has failed.");
    MasterFlags.describe(spec);
    ConnectionFlags.describeShared(spec);
    StatusReport.describe(spec);
  }

  @Override
  public void run(Invocation call) throws IOException, InterruptedException {
    switch (call.positional()) {
      case "" -> {
        refuse(call, StatusReport::describe, "is for 'master status'");
        serve(call);
      }
      case "status" -> {
        refuse(call, MasterFlags::describe, "is not for 'master status'");
        StatusReport.print(call);
      }
      default ->
          throw new UsageException(
              "'" + call.positional() + "' is not 'status', and files go after --dataset");
    }
  }

  private static void serve(Invocation call) throws IOException, InterruptedException {
    MasterOptions options = MasterFlags.read(call);
    if (!(ConnectionFlags.taskMaster(call.engine()) instanceof MasterServer master)) {
      throw new ServiceUnavailableException("the installed master's bundle has a client only");
    }
    try {
      master.serve(options, call.engine().settings());
    } catch (BadInputException e) {
      throw new UsageException(e.getMessage());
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
