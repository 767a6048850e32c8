package dev.oarlock.itests.master;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.oarlock.itests.support.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs each Pax Exam test in a JVM of its own, since no process ever unloads Go. */
class OsgiIT {
  @TempDir Path folder;

  @Test
  void withTheLibrary() throws Exception {
    Machines.requireMaster();
    assumeTrue(Files.exists(Frameworks.MAPS), "skipped: there is no " + Frameworks.MAPS);
    try (Machines machines = new Machines(folder)) {
      run(
          WithLibrary.class,
          machines.master("--dataset", Samples.write(folder.resolve("in"), 1)).address());
    }
  }

  @Test
  void withoutTheLibrary() throws Exception {
    run(WithoutLibrary.class, "");
  }

  private static void run(Class<?> test, String master) throws IOException {
    Shell jvm =
        Shell.run(
            Shell.command(
                Path.of(System.getProperty("java.home"), "bin/java"),
                "--enable-native-access=ALL-UNNAMED",
                "-Dmaster=" + master,
                "-cp",
                System.getProperty("java.class.path"),
                "org.junit.runner.JUnitCore",
                test.getName()));
    assertThat(jvm.output()).contains("OK (1 test)");
  }
}
