package dev.oarlock.master.go.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Options;
import dev.oarlock.cli.UsageException;
import dev.oarlock.core.ServiceUnavailableException;
import dev.oarlock.core.Settings;
import dev.oarlock.core.machine.Topology;
import dev.oarlock.master.Connection;
import dev.oarlock.master.flags.ConnectionFlags;
import dev.oarlock.master.flags.Durations;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Model.CommandSpec;

/** The Go program, as a child that ends when its standard input closes. */
final class MasterProcess {
  /** Its exit status for flags that can never work. */
  private static final int MISUSED = 64;

  private static final Duration TIME_TO_RESIGN = Duration.ofSeconds(5);

  private MasterProcess() {}

  static void describe(CommandSpec spec) {
    spec.addOption(
        Options.repeated(
                "--dataset",
                "PATH",
                "Files, folders or patterns; RecordIO files are shared out by chunk.")
            .toBuilder()
            .arity("1..*")
            .build());
    spec.addOption(
        Options.value(
            "--state", "DIR", "The folder of the embedded etcd; below .oarlock-state by default."));
    spec.addOption(
        Options.value(
            "--listen",
            "HOST:PORT",
            ConnectionFlags.DEFAULT_ADDRESS + " by default. Beyond loopback it needs a token."));
    spec.addOption(
        Options.value(
            "--advertise", "HOST:PORT", "The address that workers are told, if it is another."));
    spec.addOption(Options.value("--tls-cert", "FILE", "Speak TLS, with this certificate."));
    spec.addOption(Options.value("--tls-key", "FILE", "Its key."));
    spec.addOption(
        Options.value(
            "--task-size", "N", "Inputs in a task; 1 to 32 by default, by the dataset's size."));
    spec.addOption(
        Options.value("--lease", "TIME", "How long a worker may be silent; 10s by default."));
    spec.addOption(
        Options.value("--task-timeout", "TIME", "How long a task may take; 20m by default."));
    spec.addOption(
        Options.value("--max-failures", "N", "How often a task is tried again; 3 by default."));
    spec.addOption(
        Options.value(
            "--takeover",
            "TIME",
            "How long after a leader's death a standby leads; 5s by default."));
  }

  static void run(Invocation call) throws IOException, InterruptedException {
    String configuration = Json.write(configuration(call));
    Process child = start(call.engine().settings());
    Thread farewell = new Thread(() -> stop(child));
    Runtime.getRuntime().addShutdownHook(farewell);
    try {
      child.getOutputStream().write(configuration.getBytes(UTF_8));
      child.getOutputStream().flush();
      int status = child.waitFor();
      if (status == 0) {
        return;
      }
      String failure = new String(child.getInputStream().readAllBytes(), UTF_8);
      throw status == MISUSED
          ? new UsageException(failure)
          : new ServiceUnavailableException(
              failure.isEmpty() ? "the master has ended with status " + status : failure);
    } finally {
      stop(child);
    }
  }

  private static Process start(Settings settings) {
    try (Binaries.Unpacked program = Binaries.unpack(Binaries.PROGRAM)) {
      ProcessBuilder builder =
          new ProcessBuilder(program.file().toString())
              .redirectError(ProcessBuilder.Redirect.INHERIT);
      Topology.detect().prepareChild(builder.environment(), settings);
      return builder.start();
    } catch (IOException e) {
      throw Binaries.unusable(Binaries.PROGRAM, e);
    }
  }

  private static void stop(Process child) {
    child.toHandle().destroy();
    if (child
        .onExit()
        .thenApply(_ -> false)
        .completeOnTimeout(true, TIME_TO_RESIGN.toMillis(), TimeUnit.MILLISECONDS)
        .join()) {
      child.destroyForcibly();
    }
  }

  private static Map<String, Object> configuration(Invocation call) {
    if (call.has("--state") && call.has("--etcd")) {
      throw new UsageException("the state is in --state or in --etcd, not in both");
    }
    if (call.has("--advertise") && !call.value("--advertise").matches("[^\\s,/]+:[0-9]{1,5}")) {
      throw new UsageException(
          "--advertise is '" + call.value("--advertise") + "', but must be HOST:PORT");
    }
    if (call.values("--dataset").contains("")) {
      throw new UsageException("--dataset has an empty path");
    }
    Connection shared = ConnectionFlags.read(call, Duration.ZERO);
    Map<String, Object> values =
        new HashMap<>(
            Map.of(
                "etcd",
                shared.etcd(),
                "etcd_tls",
                shared.etcdTls(),
                "name",
                shared.name(),
                "token",
                shared.token()));
    values.put("dataset", call.values("--dataset").stream().map(Path::of).toList());
    values.put("state", call.value("--state"));
    values.put(
        "listen", call.has("--listen") ? call.value("--listen") : ConnectionFlags.DEFAULT_ADDRESS);
    values.put("advertise", call.value("--advertise"));
    values.put("tls", ConnectionFlags.certificates(call, "--tls"));
    values.put("task_size", call.has("--task-size") ? call.count("--task-size", 1_000_000) : 0);
    values.put("lease_ms", Durations.read(call, "--lease", Duration.ofSeconds(10)));
    values.put("timeout_ms", Durations.read(call, "--task-timeout", Duration.ofMinutes(20)));
    values.put("takeover_ms", Durations.read(call, "--takeover", Duration.ofSeconds(5)));
    values.put("max_failures", maxFailures(call));
    return values;
  }

  private static int maxFailures(Invocation call) {
    String text = call.has("--max-failures") ? call.value("--max-failures") : "3";
    if (!text.matches("[0-9]{1,4}")) {
      throw new UsageException(
          "--max-failures is '" + text + "', but must be a whole number from 0 to 9999");
    }
    return Integer.parseInt(text);
  }
}
