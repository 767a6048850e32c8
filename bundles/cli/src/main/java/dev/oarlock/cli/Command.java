package dev.oarlock.cli;

import dev.oarlock.core.OarlockException;
import dev.oarlock.core.Settings;
import java.io.IOException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** One word after {@code oarlock}. */
public abstract class Command {
  private final String name;
  private final String summary;

  /** Takes its {@link #name} and {@link #summary}. */
  protected Command(String name, String summary) {
    this.name = name;
    this.summary = summary;
  }

  /** The word itself. */
  public final String name() {
    return name;
  }

  /** One line for the help. */
  public final String summary() {
    return summary;
  }

  /** Adds its parameters. They are built by hand: reading annotations would slow every start. */
  public abstract void describe(CommandSpec spec);

  /**
   * Fails by throwing: an {@link OarlockException}, or a {@link UsageException} for a wrong call.
   */
  public abstract void run(Invocation call) throws IOException, InterruptedException;

  /** Its engine's settings, given those that the user has chosen. A bad value is a wrong call. */
  public Settings settings(Settings chosen, ParseResult arguments) {
    return chosen;
  }

  /** Whether it goes on long enough for the deploy folder to be watched. */
  public boolean isLongRunning() {
    return false;
  }
}
