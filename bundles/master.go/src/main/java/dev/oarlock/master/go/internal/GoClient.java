package dev.oarlock.master.go.internal;

import dev.oarlock.core.CancelledException;
import dev.oarlock.core.OarlockException;
import dev.oarlock.core.ServiceUnavailableException;
import dev.oarlock.json.Json;
import dev.oarlock.json.JsonValue;
import dev.oarlock.master.Connection;
import dev.oarlock.master.LeasedTask;
import dev.oarlock.master.MasterClient;
import dev.oarlock.master.Part;
import dev.oarlock.master.Status;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A client in the Go library. */
final class GoClient implements MasterClient {
  /** The master keeps no more than this of a report. */
  private static final int MOST_REJECTED = 50;

  private static final int LONGEST_REASON = 1001;

  private final GoLibrary library = GoLibrary.get();

  /** Go runs on these alone, so that a caller can be interrupted and pins no carrier thread. */
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          Thread.ofPlatform().daemon().name("oarlock-master-client").factory());

  private final long handle;
  private final Consumer<GoClient> onClose;

  GoClient(Connection connection, Consumer<GoClient> onClose) {
    this.onClose = onClose;
    Map<String, Object> options =
        Map.of(
            "masters",
            connection.masters(),
            "etcd",
            connection.etcd(),
            "etcd_tls",
            connection.etcdTls(),
            "name",
            connection.name(),
            "token",
            connection.token(),
            "tls",
            connection.tls(),
            "patience_ms",
            connection.patience());
    handle = await(start(() -> library.call(0, "open", options))).number();
  }

  @Override
  public void setDataset(List<Path> paths) {
    call("dataset", Map.of("paths", paths));
  }

  @Override
  public Optional<LeasedTask> next(int pass) {
    CompletableFuture<JsonValue> offer = start(() -> library.call(handle, "next", pass));
    JsonValue task;
    try {
      task = await(offer);
    } catch (CancelledException e) {
      // A task that arrives now has no owner, and must not be renewed for ever.
      var _ = offer.thenAcceptAsync(this::release, threads);
      throw e;
    }
    return task.isNull()
        ? Optional.empty()
        : Optional.of(
            new LeasedTask(
                task.get("id").count(),
                task.get("lease").text(),
                task.get("failures").count(),
                task.get("parts").items().stream().map(GoClient::part).toList()));
  }

  private void release(JsonValue task) {
    if (!task.isNull()) {
      library.call(
          handle,
          "report",
          newReport(task.get("id").count(), task.get("lease").text(), "released"));
    }
  }

  private static Part part(JsonValue part) {
    JsonValue chunk = part.get("chunk");
    return new Part(
        Path.of(part.get("path").text()),
        part.get("name").text(),
        chunk.isNull()
            ? Optional.empty()
            : Optional.of(
                new Part.Chunk(
                    chunk.get("index").count(),
                    chunk.get("offset").number(),
                    chunk.get("first_record").number())));
  }

  @Override
  public boolean holds(LeasedTask task) {
    return call("holds", task.lease()).isTrue();
  }

  @Override
  public boolean announce(LeasedTask task, String input) {
    return call("announce", Map.of("lease", task.lease(), "input", input)).isTrue();
  }

  @Override
  public boolean finish(LeasedTask task, List<String> rejected) {
    return report(task, "finished", "", rejected);
  }

  @Override
  public void fail(LeasedTask task, String reason, List<String> rejected) {
    report(task, "failed", reason, rejected);
  }

  private boolean report(LeasedTask task, String outcome, String reason, List<String> rejected) {
    List<String> reasons = rejected.stream().limit(MOST_REJECTED).map(GoClient::shorten).toList();
    Map<String, Object> report = newReport(task.id(), task.lease(), outcome);
    report.put("reason", shorten(reason));
    report.put("rejected", reasons);
    report.put("rejected_count", rejected.size());
    return call("report", report).isTrue();
  }

  private static Map<String, Object> newReport(int task, String lease, String outcome) {
    return Json.object("task", task, "lease", lease, "outcome", outcome);
  }

  private static String shorten(String reason) {
    return reason.substring(0, Math.min(reason.length(), LONGEST_REASON));
  }

  @Override
  public boolean requestSave(String trainer, Duration hold) {
    return call("save", Map.of("trainer", trainer, "hold_ms", hold)).isTrue();
  }

  @Override
  public Status status() {
    JsonValue status = call("status", Map.of());
    return new Status(
        status.get("pass").count(),
        status.get("inputs").number(),
        status.get("waiting").count(),
        status.get("leased").count(),
        status.get("finished").count(),
        status.get("failed").count(),
        status.get("rejected_inputs").number(),
        status.get("problems").items().stream().map(GoClient::problem).toList(),
        status.get("masters").items().stream().map(JsonValue::text).toList());
  }

  private static Status.Problem problem(JsonValue problem) {
    return new Status.Problem(
        problem.get("task").count(),
        problem.get("task_failed").isTrue(),
        problem.get("reason").text());
  }

  @Override
  public synchronized void close() {
    if (!threads.isShutdown()) {
      CompletableFuture<JsonValue> closing = start(() -> library.call(handle, "close", Map.of()));
      threads.shutdown();
      onClose.accept(this);
      closing.join();
    }
  }

  private JsonValue call(String method, Object argument) {
    return await(start(() -> library.call(handle, method, argument)));
  }

  private CompletableFuture<JsonValue> start(Supplier<JsonValue> call) {
    try {
      return CompletableFuture.supplyAsync(call, threads);
    } catch (RejectedExecutionException e) {
      throw new ServiceUnavailableException("the master's client is closed", e);
    }
  }

  private static JsonValue await(Future<JsonValue> reply) {
    try {
      return reply.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancelledException("interrupted while waiting for the master", e);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof OarlockException known
          ? known
          : new ServiceUnavailableException("a fault in the master's client: " + e.getCause(), e);
    }
  }
}
