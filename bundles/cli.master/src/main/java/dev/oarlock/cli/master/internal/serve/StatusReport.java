package dev.oarlock.cli.master.internal.serve;

import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Options;
import dev.oarlock.cli.Table;
import dev.oarlock.cli.master.ConnectionFlags;
import dev.oarlock.json.Json;
import dev.oarlock.master.MasterClient;
import dev.oarlock.master.Status;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;

/** {@code oarlock master status}. */
final class StatusReport {
  /** Long enough for a takeover. */
  private static final Duration PATIENCE = Duration.ofSeconds(8);

  private StatusReport() {}

  static void describe(CommandSpec spec) {
    ConnectionFlags.describeClient(spec);
    Options.of(spec).json();
  }

  static void print(Invocation call) {
    try (MasterClient master = ConnectionFlags.connect(call, PATIENCE)) {
      Status status = master.status();
      if (call.has("--json")) {
        call.printJson(toJson(status));
      } else {
        print(status, call.out());
      }
    }
  }

  private static void print(Status status, PrintStream out) {
    Table table = new Table().row("masters", String.join(", ", status.masters()));
    if (status.tasks() == 0) {
      table.row("dataset", "none yet").print(out);
      return;
    }
    long percent = 100L * (status.finished() + status.failed()) / status.tasks();
    table
        .row("pass " + status.pass(), status.isComplete() ? "complete" : percent + "%")
        .row(
            "tasks",
            "%s: %s finished, %s leased, %s waiting, %s failed"
                .formatted(
                    status.tasks(),
                    status.finished(),
                    status.leased(),
                    status.waiting(),
                    status.failed()))
        .row("inputs", status.inputs() + ": " + status.rejectedInputs() + " rejected");
    for (Status.Problem problem : status.problems()) {
      table.row(
          problem.taskFailed() ? "failed" : "rejected",
          "task " + problem.task() + ": " + problem.reason());
    }
    long unlisted = status.failed() + status.rejectedInputs() - status.problems().size();
    if (unlisted > 0) {
      table.row("", "and " + unlisted + " more, which the workers have printed");
    }
    table.print(out);
  }

  private static Map<String, Object> toJson(Status status) {
    return Json.object(
        "pass", status.pass(),
        "complete", status.isComplete(),
        "tasks", status.tasks(),
        "finished", status.finished(),
        "leased", status.leased(),
        "waiting", status.waiting(),
        "failed", status.failed(),
        "inputs", status.inputs(),
        "rejected_inputs", status.rejectedInputs(),
        "problems", status.problems().stream().map(StatusReport::toJson).toList(),
        "masters", status.masters());
  }

  private static Map<String, Object> toJson(Status.Problem problem) {
    return Json.object(
        "task", problem.task(), "task_failed", problem.taskFailed(), "reason", problem.reason());
  }
}
