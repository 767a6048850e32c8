package dev.oarlock.itests.master;

import static org.assertj.core.api.Assertions.assertThat;

import dev.oarlock.master.Connection;
import dev.oarlock.master.MasterClient;
import dev.oarlock.master.TaskMaster;
import dev.oarlock.master.recordio.Compressor;
import dev.oarlock.master.recordio.HeaderOrder;
import dev.oarlock.master.recordio.RecordIo;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How many tasks a second are leased and finished; {@code itests/bench/master} runs it. */
final class MasterBenchmark {
  private static final int CLIENTS = Integer.getInteger("bench.clients", 32);

  @TempDir Path folder;

  @Test
  void measure() throws Exception {
    TaskMaster service = Machines.requireMaster();
    List<String> lines =
        new ArrayList<>(
            List.of(
                "%d clients, %d processors"
                    .formatted(CLIENTS, Runtime.getRuntime().availableProcessors())));
    // Warms the JVM's side of the client.
    run(service, false, 10_000);
    for (boolean clustered : List.of(true, false)) {
      Result small = run(service, clustered, 10_000);
      Result large = run(service, clustered, 100_000);
      String store = clustered ? "three-node etcd" : "embedded etcd";
      lines.add(small.describe(store));
      lines.add(
          large.describe(store)
              + "; time per task %.2f of that at 10,000"
                  .formatted(small.perSecond / large.perSecond));
    }
    Files.write(Path.of("target/master-benchmark.txt"), lines);
  }

  private record Result(int tasks, double perSecond, double startSeconds, double restartSeconds) {
    String describe(String store) {
      return "%-15s %,7d tasks: %,5.0f a second; start %.1f s, restart %.1f s"
          .formatted(store, tasks, perSecond, startSeconds, restartSeconds);
    }
  }

  private Result run(TaskMaster service, boolean clustered, int tasks) throws Exception {
    try (Machines machines = new Machines(Files.createTempDirectory(folder, "run"))) {
      Path file = machines.folder().resolve("tasks.recordio");
      RecordIo.write(
          file, Collections.nCopies(tasks, new byte[0]), HeaderOrder.GO, Compressor.NONE, 1);
      Object[] flags = {
        "--dataset",
        file,
        "--task-size",
        1,
        clustered ? "--etcd" : "--state",
        clustered ? new Etcd(machines).endpoints() : "state"
      };
      long begun = System.nanoTime();
      Daemon master = machines.master(flags).awaitSaying("leading");
      double startSeconds = secondsSince(begun);

      Connection connection = Connection.to(master.address());
      begun = System.nanoTime();
      int finished = 0;
      try (ExecutorService threads = Executors.newFixedThreadPool(CLIENTS)) {
        Callable<Integer> client = () -> finishTasks(service, connection);
        for (Future<Integer> count : threads.invokeAll(Collections.nCopies(CLIENTS, client))) {
          finished += count.get();
        }
      }
      double perSecond = tasks / secondsSince(begun);
      assertThat(finished).isEqualTo(tasks);

      master.process().destroy();
      master.awaitStatus();
      begun = System.nanoTime();
      machines.master(flags).awaitSaying("has 0 left");
      return new Result(tasks, perSecond, startSeconds, secondsSince(begun));
    }
  }

  private static int finishTasks(TaskMaster service, Connection connection) {
    int finished = 0;
    try (MasterClient client = service.connect(connection)) {
      for (var task = client.next(1); task.isPresent(); task = client.next(1)) {
        finished += client.finish(task.get(), List.of()) ? 1 : 0;
      }
    }
    return finished;
  }

  private static double secondsSince(long nanos) {
    return (System.nanoTime() - nanos) / 1e9;
  }
}
