package dev.oarlock.itests.support;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Programs that some tests need, and that a developer need not have. */
public final class Tools {
  private Tools() {}

  /** As {@link #require}, for the modules of these import statements. */
  public static void requirePythonFor(List<String> imports) throws IOException {
    if (!imports.isEmpty() && System.getenv("CI") == null) {
      Shell python = Shell.run(Shell.command(require("python3"), "-c", String.join("\n", imports)));
      assumeTrue(python.status() == 0, "skipped: Python cannot " + String.join(", ", imports));
    }
  }

  /** Finds a program on the path. Without it the test is skipped, but in CI it fails. */
  public static Path require(String name) {
    Optional<Path> found =
        Pattern.compile(File.pathSeparator)
            .splitAsStream(System.getenv("PATH"))
            .map(folder -> Path.of(folder, name))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(
        found.isPresent() || System.getenv("CI") != null, "skipped: " + name + " is not installed");
    return found.orElseThrow(() -> new AssertionError(name + " is not installed"));
  }
}
