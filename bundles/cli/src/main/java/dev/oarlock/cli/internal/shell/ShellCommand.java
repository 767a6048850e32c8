package dev.oarlock.cli.internal.shell;

import dev.oarlock.cli.Command;
import dev.oarlock.cli.Invocation;
import picocli.CommandLine.Model.CommandSpec;

/** Opens the Gogo shell. */
public final class ShellCommand implements Command {
  @Override
  public String name() {
    return "shell";
  }

  @Override
  public String summary() {
    return "Open the Gogo shell, and watch the deploy folder.";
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
