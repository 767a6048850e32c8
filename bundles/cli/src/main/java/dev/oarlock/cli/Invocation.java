package dev.oarlock.cli;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.Engine;
import dev.oarlock.core.OarlockException;
import dev.oarlock.core.io.AtomicFiles;
import dev.oarlock.hub.Hub;
import dev.oarlock.json.Json;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.osgi.framework.BundleContext;
import picocli.CommandLine.ParseResult;

/**
 * What a command is called with.
 *
 * @param ownsEngine false inside the shell, whose commands share one
 */
public record Invocation(
    ParseResult arguments,
    PrintStream out,
    PrintStream err,
    Engine engine,
    BundleContext context,
    Deployment deploy,
    boolean ownsEngine)
    implements AutoCloseable {

  /** Whether the option was given. */
  public boolean has(String option) {
    return arguments.hasMatchedOption(option);
  }

  /** The option's value; empty if it was not given. */
  public String value(String option) {
    return value(option, "");
  }

  /** The same, or the fallback if the option was not given. */
  public String value(String option, String fallback) {
    return arguments.matchedOptionValue(option, fallback);
  }

  /** The option's value as a path, if it was given. */
  public Optional<Path> path(String option) {
    return has(option) ? Optional.of(Path.of(value(option))) : Optional.empty();
  }

  /** The values of an option that may be repeated. */
  public List<String> values(String option) {
    return arguments.matchedOptionValue(option, List.of());
  }

  /** The option's value, which must be a whole number from 1 to {@code most}. */
  public int count(String option, int most) {
    int count = value(option).matches("[0-9]{1,9}") ? Integer.parseInt(value(option)) : 0;
    if (count < 1 || count > most) {
      throw mustBe(option, "a whole number from 1 to " + most);
    }
    return count;
  }

  /** The same, or the fallback if the option was not given. */
  public int count(String option, int most, int fallback) {
    return has(option) ? count(option, most) : fallback;
  }

  /** The same, if the option was given. */
  public OptionalInt optionalCount(String option, int most) {
    return has(option) ? OptionalInt.of(count(option, most)) : OptionalInt.empty();
  }

  /** The error to throw for an option whose value is something else. */
  public UsageException mustBe(String option, String expected) {
    return new UsageException(option + " is '" + value(option) + "', but must be " + expected);
  }

  /** A call within this one, which shares its engine. */
  public Invocation inner(ParseResult itsArguments, PrintStream itsOut, PrintStream itsErr) {
    return new Invocation(itsArguments, itsOut, itsErr, engine, context, deploy, false);
  }

  /** The first parameter that is no option; empty if there is none. */
  public String positional() {
    return arguments.matchedPositionalValue(0, "");
  }

  /** The MODEL parameter's files, unpacked or downloaded if need be. */
  public Path model() {
    return hub().locate(positional());
  }

  /** The hub that the environment names, which shows its downloads on standard error. */
  public Hub hub() {
    return Hub.fromEnvironment().withListener(new DownloadProgress(err));
  }

  /** Prints a line on standard error. The command goes on. */
  public void warn(String message) {
    err.println("oarlock: " + Table.printable(message));
  }

  /** Prints one object on one line, in UTF-8. */
  public void printJson(Map<String, ?> fields) {
    out.writeBytes(Json.bytes(fields));
    out.println();
  }

  /** Writes the files whole or not at all. */
  public static void write(Path folder, Map<Path, AtomicFiles.Content> files) {
    try {
      AtomicFiles.write(files);
    } catch (IOException e) {
      throw cannotWrite(folder, e);
    }
  }

  /** The error to throw when an output cannot be written. */
  public static OarlockException cannotWrite(Path folder, IOException failure) {
    return new BadInputException(
        "cannot write to " + folder + ": " + AtomicFiles.reason(failure), failure);
  }

  @Override
  public void close() {
    if (ownsEngine) {
      engine.close();
    }
  }
}
