package dev.oarlock.cli.internal.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.oarlock.cli.Command;
import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Options;
import dev.oarlock.cli.UsageException;
import dev.oarlock.cli.internal.Build;
import dev.oarlock.core.BadInputException;
import dev.oarlock.core.ServiceUnavailableException;
import dev.oarlock.core.io.AtomicFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;

/** Writes a Maven project for one operator, with a test. */
public final class NewOpCommand extends Command {
  private static final Pattern NAME = Pattern.compile("[A-Za-z][A-Za-z0-9_]{0,99}");
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{(\\w+)}}");

  public NewOpCommand() {
    super("new-op", "Write a project that builds an operator bundle.");
  }

  @Override
  public void describe(CommandSpec spec) {
    Options.of(spec)
        .positional("NAME", "The operator's name, as models spell it.")
        .required("--output", "DIR", "A new or empty folder.");
  }

  @Override
  public void run(Invocation call) throws IOException {
    String name = call.positional();
    if (!NAME.matcher(name).matches()) {
      throw new UsageException(
          "'" + name + "' is no operator name: use letters, digits and _, and begin with a letter");
    }
    Path folder = Path.of(call.value("--output"));
    requireEmpty(folder);
    String type =
        Pattern.compile("(?:^|_+)(\\w?)")
                .matcher(name)
                .replaceAll(part -> part.group(1).toUpperCase(Locale.ROOT))
            + "Op";
    Map<String, String> words =
        Map.of(
            "name",
            name,
            "Type",
            type,
            "artifact",
            name.toLowerCase(Locale.ROOT).replace('_', '-'),
            "version",
            Build.version(),
            "repository",
            repository(call));
    String source = "src/main/java/operators/" + type + ".java";
    Map<String, String> templates =
        Map.of(
            "pom.xml",
            "pom.xml",
            "mvnw",
            "mvnw",
            "mvnw.cmd",
            "mvnw.cmd",
            ".mvn/wrapper/maven-wrapper.properties",
            "maven-wrapper.properties",
            source,
            "Operator.java.txt",
            "src/test/java/operators/" + type + "Test.java",
            "OperatorTest.java.txt");
    Map<Path, AtomicFiles.Content> files = new HashMap<>();
    templates.forEach(
        (file, template) ->
            files.put(
                folder.resolve(file), out -> out.write(fill(template, words).getBytes(UTF_8))));
    Invocation.write(folder, files);
    if (!folder.resolve("mvnw").toFile().setExecutable(true, false)) {
      call.err().println("oarlock: mvnw could not be made executable; start it as 'sh mvnw'");
    }
    call.out().println("Wrote " + folder.resolve(source) + ".");
    call.out()
        .println(
            "In that project, ./mvnw package builds target/%s-1.0.0.jar; copy it to %s."
                .formatted(words.get("artifact"), call.deploy().folder()));
  }

  private static void requireEmpty(Path folder) throws IOException {
    if (Files.isDirectory(folder)) {
      try (Stream<Path> entries = Files.list(folder)) {
        if (entries.findAny().isPresent()) {
          throw new BadInputException(folder + " is not empty; name a new folder");
        }
      }
    }
  }

  /** This installation's jars are laid out as a Maven repository. */
  private static String repository(Invocation call) {
    String home = call.context().getProperty("oarlock.home");
    if (home == null) {
      throw new ServiceUnavailableException(
          "new-op needs the oarlock launcher, which knows where the jars are");
    }
    return Path.of(home, "repository").toUri().toASCIIString().replace("&", "&amp;");
  }

  private static String fill(String template, Map<String, String> words) {
    return PLACEHOLDER
        .matcher(Build.resource("new-op/" + template))
        .replaceAll(
            word -> Matcher.quoteReplacement(words.getOrDefault(word.group(1), word.group())));
  }
}
