package dev.oarlock.cli.master.internal.serve;

import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Options;
import dev.oarlock.cli.UsageException;
import dev.oarlock.cli.master.ConnectionFlags;
import dev.oarlock.cli.master.Durations;
import dev.oarlock.master.server.MasterOptions;
import java.nio.file.Path;
import java.time.Duration;
import picocli.CommandLine.Model.CommandSpec;

/** The flags that make {@link MasterOptions}. */
final class MasterFlags {
  private MasterFlags() {}

  static void describe(CommandSpec spec) {
    Options.of(spec)
        .add(
            Options.listed(
                    "--dataset",
                    "PATH",
                    "Files, folders or patterns; RecordIO files are shared out by chunk.")
                .arity("1..*"))
        .value(
            "--state", "DIR", "The folder of the embedded etcd; below .oarlock-state by default.")
        .value(
            "--listen",
            "HOST:PORT",
            ConnectionFlags.DEFAULT_ADDRESS + " by default. Beyond loopback it needs a token.")
        .value("--advertise", "HOST:PORT", "The address that workers are told, if it is another.")
        .value("--tls-cert", "FILE", "Speak TLS, with this certificate.")
        .value("--tls-key", "FILE", "Its key.")
        .value("--task-size", "N", "Inputs in a task; 1 to 32 by default, by the dataset's size.")
        .value("--lease", "TIME", "How long a worker may be silent; 10s by default.")
        .value("--task-timeout", "TIME", "How long a task may take; 20m by default.")
        .value("--max-failures", "N", "How often a task is tried again; 3 by default.")
        .value(
            "--takeover",
            "TIME",
            "How long after a leader's death a standby leads; 5s by default.");
  }

  static MasterOptions read(Invocation call) {
    if (call.has("--state") && call.has("--etcd")) {
      throw new UsageException("the state is in --state or in --etcd, not in both");
    }
    if (call.has("--advertise") && !call.value("--advertise").matches("[^\\s,/]+:[0-9]{1,5}")) {
      throw call.mustBe("--advertise", "HOST:PORT");
    }
    if (call.values("--dataset").contains("")) {
      throw new UsageException("--dataset has an empty path");
    }
    return new MasterOptions(
        call.values("--dataset").stream().map(Path::of).toList(),
        call.value("--state"),
        ConnectionFlags.read(call, Duration.ZERO),
        call.value("--listen", ConnectionFlags.DEFAULT_ADDRESS),
        call.value("--advertise"),
        ConnectionFlags.certificates(call, "--tls"),
        call.count("--task-size", 1_000_000, 0),
        Durations.read(call, "--lease", Duration.ofSeconds(10)),
        Durations.read(call, "--task-timeout", Duration.ofMinutes(20)),
        Durations.read(call, "--takeover", Duration.ofSeconds(5)),
        maxFailures(call));
  }

  private static int maxFailures(Invocation call) {
    String text = call.value("--max-failures", "3");
    if (!text.matches("[0-9]{1,4}")) {
      throw call.mustBe("--max-failures", "a whole number from 0 to 9999");
    }
    return Integer.parseInt(text);
  }
}
