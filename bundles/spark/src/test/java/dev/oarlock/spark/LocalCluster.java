package dev.oarlock.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Submits a test's application and the finished jar to two executors, each a JVM of its own. */
final class LocalCluster {
  private static final String EXECUTOR_OPTIONS = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

  private LocalCluster() {}

  /** Fails if the application does, and returns what it has printed. */
  static String submit(Path folder, Class<?> application, Object... arguments)
      throws IOException, InterruptedException {
    Path home = sparkHome(folder.resolve("spark"));
    Path jar = zip(Path.of("target/test-classes"), folder.resolve("application.jar"));
    List<String> command =
        new ArrayList<>(List.of(Path.of(System.getProperty("java.home"), "bin/java").toString()));
    command.addAll(List.of(org.apache.spark.launcher.JavaModuleOptions.defaultModuleOptionArray()));
    command.addAll(List.of(EXECUTOR_OPTIONS.split(" ", -1)));
    command.addAll(
        List.of(
            "-Djava.io.tmpdir=" + folder,
            "-cp",
            home + "/jars/*",
            "org.apache.spark.deploy.SparkSubmit",
            "--master",
            "local-cluster[2,2,1024]",
            "--conf",
            "spark.ui.enabled=false",
            "--conf",
            "spark.scheduler.minRegisteredResourcesRatio=1",
            "--conf",
            "spark.cores.max=4",
            "--conf",
            "spark.scheduler.maxRegisteredResourcesWaitingTime=3min",
            "--conf",
            "spark.executor.extraJavaOptions=" + EXECUTOR_OPTIONS,
            "--jars",
            Path.of("target/oarlock-spark.jar").toAbsolutePath().toString(),
            "--class",
            application.getName(),
            jar.toString()));
    Arrays.stream(arguments).map(Object::toString).forEach(command::add);
    Path out = folder.resolve("out.txt");
    Path log = Path.of("target", application.getSimpleName() + ".log").toAbsolutePath();
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(log.toFile());
    builder
        .environment()
        .putAll(
            Map.of(
                "SPARK_HOME",
                home.toString(),
                "SPARK_SCALA_VERSION",
                "2.13",
                "SPARK_LOCAL_IP",
                "127.0.0.1",
                "JAVA_HOME",
                System.getProperty("java.home")));
    Process driver = builder.start();
    try {
      assertThat(driver.waitFor(Duration.ofMinutes(6)) && driver.exitValue() == 0)
          .as("Spark succeeds; see " + log)
          .isTrue();
    } finally {
      driver.descendants().forEach(ProcessHandle::destroyForcibly);
      driver.destroyForcibly();
    }
    return Files.readString(out);
  }

  static Path zip(Path folder, Path archive) {
    int status =
        java.util.spi.ToolProvider.findFirst("jar")
            .orElseThrow()
            .run(System.out, System.err, "cf", archive.toString(), "-C", folder.toString(), ".");
    assertThat(status).isZero();
    return archive;
  }

  /** Spark as a cluster has it installed: with no class of ours. */
  private static Path sparkHome(Path home) throws IOException {
    Path jars = Files.createDirectories(home.resolve("jars"));
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      Path jar = Path.of(entry);
      if (entry.endsWith(".jar") && !jar.getFileName().toString().startsWith("dev.oarlock")) {
        Files.createSymbolicLink(jars.resolve(jar.getFileName()), jar);
      }
    }
    return home;
  }
}
