package dev.oarlock.cli.internal;

import dev.oarlock.cli.Command;
import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Options;
import dev.oarlock.cli.ReportedFailure;
import dev.oarlock.cli.Table;
import dev.oarlock.cli.UsageException;
import dev.oarlock.core.InternalErrorException;
import dev.oarlock.core.OarlockException;
import dev.oarlock.core.io.AtomicFiles;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/**
 * Parses a command line, runs its command, and turns what goes wrong into one line and a status.
 */
public record Dispatcher(List<Command> commands, PrintStream out, PrintStream err) {
  private static final int FAILED = 1;
  private static final int WRONG_CALL = 2;

  /** What a shell reports of any program whose reader has left. */
  private static final int BROKEN_PIPE = 141;

  /** The kinds of file in a Unix mode. */
  private static final int FIFO = 1;

  private static final int SOCKET = 12;

  /** Gives a command its engine. */
  @FunctionalInterface
  public interface Opener {
    Invocation open(Command command, ParseResult arguments, PrintStream out, PrintStream err)
        throws IOException;
  }

  public int execute(List<String> arguments, Opener opener) {
    String name = arguments.isEmpty() ? "" : arguments.getFirst();
    for (Command command : commands) {
      if (command.name().equals(name)) {
        return execute(command, arguments.subList(1, arguments.size()), opener);
      }
    }
    switch (name) {
      case "--help", "-h", "help" -> listCommands(out);
      case "--version" -> out.println("oarlock " + Build.version());
      case "" -> {
        listCommands(err);
        return WRONG_CALL;
      }
      default -> {
        return report("'" + name + "' is no command; see 'oarlock --help'", WRONG_CALL);
      }
    }
    return 0;
  }

  private int execute(Command command, List<String> words, Opener opener) {
    try {
      CommandLine parser = parser(command);
      ParseResult arguments = parser.parseArgs(words.toArray(String[]::new));
      if (arguments.isUsageHelpRequested()) {
        parser.usage(out);
        return 0;
      }
      try (Invocation call = opener.open(command, arguments, out, err)) {
        command.run(call);
      }
      if (!out.checkError()) {
        return 0;
      }
      return isOutputPiped() ? BROKEN_PIPE : report("cannot write to standard output", FAILED);
    } catch (ReportedFailure _) {
      return FAILED;
    } catch (CommandLine.ParameterException | UsageException | InvalidPathException e) {
      return report(e.getMessage() + "; see 'oarlock " + command.name() + " --help'", WRONG_CALL);
    } catch (IOException
        | InterruptedException
        | RuntimeException
        | AssertionError
        | VirtualMachineError
        | LinkageError e) {
      if (words.contains("--debug")) {
        e.printStackTrace(err);
      }
      return report(describe(e), FAILED);
    }
  }

  /** A print stream does not say why it has failed, but a pipe or a socket has only one reason. */
  private static boolean isOutputPiped() {
    try {
      int kind = (int) Files.getAttribute(Path.of("/dev/stdout"), "unix:mode") >> 12;
      return kind == FIFO || kind == SOCKET;
    } catch (IOException | UnsupportedOperationException _) {
      return false;
    }
  }

  private static String describe(Throwable failure) {
    return switch (failure) {
      case InternalErrorException bug ->
          bug.getMessage() + ", with the stack trace that --debug prints";
      case OarlockException known -> String.valueOf(known.getMessage());
      case IOException file -> AtomicFiles.reason(file);
      case UncheckedIOException file -> describe(Objects.requireNonNull(file.getCause()));
      case InterruptedException _ -> "interrupted";
      case OutOfMemoryError _ ->
          "the Java heap is full; give it more with OARLOCK_JAVA_OPTS=-Xmx...";
      default -> describe(new InternalErrorException(failure));
    };
  }

  private static CommandLine parser(Command command) {
    CommandSpec spec = CommandSpec.create().name("oarlock " + command.name());
    spec.usageMessage().description(command.summary()).sortOptions(false).sortSynopsis(false);
    // A file's name may begin with @ or hold ${...}.
    spec.interpolateVariables(false).parser().expandAtFiles(false).overwrittenOptionsAllowed(true);
    command.describe(spec);
    Platform.describe(spec);
    Options.of(spec).flag("--debug", "Show the stack trace of a failure.");
    spec.addOption(
        OptionSpec.builder("-h", "--help").usageHelp(true).description("Show this help.").build());
    return new CommandLine(spec);
  }

  private void listCommands(PrintStream to) {
    to.println("Usage: oarlock COMMAND [OPTIONS]");
    to.println();
    Table table = new Table();
    commands.forEach(command -> table.row("  " + command.name(), command.summary()));
    table.print(to);
    to.println();
    to.println("'oarlock COMMAND --help' shows a command's options.");
  }

  private int report(String message, int status) {
    err.println("oarlock: " + Table.printable(message));
    return status;
  }
}
