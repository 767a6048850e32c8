package dev.oarlock.cli.internal.shell;

import dev.oarlock.cli.Command;
import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.internal.commands.BenchCommand;
import dev.oarlock.cli.internal.commands.DoctorCommand;
import dev.oarlock.cli.internal.commands.ExportCommand;
import dev.oarlock.cli.internal.commands.InspectCommand;
import dev.oarlock.cli.internal.commands.OpsCommand;
import dev.oarlock.cli.internal.commands.RunCommand;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;

/** Opens the Gogo shell. */
public final class ShellCommand extends Command {
  public ShellCommand() {
    super("shell", "Open the Gogo shell, and watch the deploy folder.");
  }

  /** Those that the shell has too, in the order of the help. */
  public static List<Command> commands() {
    return List.of(
        new RunCommand(),
        new BenchCommand(),
        new InspectCommand(),
        new ExportCommand(),
        new OpsCommand(),
        new DoctorCommand());
  }

  @Override
  public void describe(CommandSpec spec) {}

  @Override
  public boolean isLongRunning() {
    return true;
  }

  @Override
  public void run(Invocation call) throws InterruptedException {
    // In a class of its own, since only the shell's feature has Gogo.
    GogoSession.run(call);
  }
}
