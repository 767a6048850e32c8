package dev.oarlock.cli.internal;

import dev.oarlock.cli.Command;
import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Options;
import dev.oarlock.cli.Table;
import dev.oarlock.cli.UsageException;
import dev.oarlock.cli.internal.deploy.DeployFolder;
import dev.oarlock.cli.internal.deploy.DeployWatcher;
import dev.oarlock.core.BadInputException;
import dev.oarlock.core.Engine;
import dev.oarlock.core.EngineFactory;
import dev.oarlock.core.Settings;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Dictionary;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.cm.Configuration;
import org.osgi.service.cm.ConfigurationAdmin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** Readies the framework for a command: the deploy folder, the settings, an engine. */
public record Platform(
    BundleContext context, EngineFactory engines, ConfigurationAdmin configurations) {
  private static final List<String> SETTING_FLAGS =
      List.of(
          "--threads",
          "--trainer-count",
          "--use-gpu",
          "--gpu-id",
          "--kernels",
          "--precision",
          "--memory-limit",
          "--time-limit");

  static void describe(CommandSpec spec) {
    Options.of(spec)
        .value("--threads", "N", "Threads for each trainer.")
        .value("--trainer-count", "N", "How many runs at once share the processors.")
        .flag("--use-gpu", "Run on the GPU.")
        .value("--gpu-id", "N", "Which GPU.")
        .value("--kernels", "NAME", "Force amx, avx512, avx2, neon, vector or scalar.")
        .value(
            "--precision",
            "full|fast",
            "fast multiplies in 16 bits; ocr and predict default to it.")
        .value("--memory-limit", "SIZE", "The most memory outside the Java heap, such as 2g.")
        .value("--time-limit", "SECONDS", "The most that one run of a model may take.")
        .value("--deploy", "DIR", "The folder of operator bundles to install.");
  }

  /** For commands that share an engine, whose settings are fixed. */
  public static void refuseSettings(ParseResult arguments) {
    for (OptionSpec option : arguments.matchedOptions()) {
      if (SETTING_FLAGS.contains(option.longestName()) || option.longestName().equals("--deploy")) {
        throw new UsageException(
            option.longestName() + " holds for the whole shell, and is given when that starts");
      }
    }
  }

  public Invocation open(Command command, ParseResult arguments, PrintStream out, PrintStream err)
      throws IOException {

    DeployFolder deploy =
        new DeployFolder(
            context,
            configurations,
            deployFolder(arguments),
            message -> err.println("oarlock: " + Table.printable(message)));
    deploy.installAll();
    if (command.isLongRunning()) {
      DeployWatcher.start(context, configurations, deploy);
    }
    Engine engine = engines.open(settings(command, arguments));
    return new Invocation(arguments, out, err, engine, context, deploy, true);
  }

  private Path deployFolder(ParseResult arguments) {
    String fallback = Objects.requireNonNullElse(context.getProperty("oarlock.deploy"), "deploy");
    Path folder = Path.of(arguments.matchedOptionValue("--deploy", fallback));
    if (arguments.hasMatchedOption("--deploy") && !Files.isDirectory(folder)) {
      throw new BadInputException("--deploy " + folder + " is no folder");
    }
    return folder;
  }

  private Settings configured() throws IOException {
    Configuration configuration =
        configurations.getConfiguration(EngineFactory.CONFIGURATION_PID, "?");
    Dictionary<String, Object> properties = configuration.getProperties();
    return Settings.fromEnvironment()
        .withConfiguration(properties == null ? Map.of() : FrameworkUtil.asMap(properties));
  }

  private Settings settings(Command command, ParseResult arguments) throws IOException {
    Settings chosen = configured();
    try {
      for (String flag : SETTING_FLAGS) {
        if (arguments.hasMatchedOption(flag)) {
          Object value = arguments.matchedOption(flag).getValue();
          chosen = chosen.with(flag.substring(2).replace('-', '_'), value.toString(), flag);
        }
      }
      return command.settings(chosen, arguments);
    } catch (BadInputException e) {
      throw new UsageException(e.getMessage());
    }
  }
}
