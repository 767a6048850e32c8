package dev.oarlock.itests.master;

import static org.assertj.core.api.Assertions.assertThat;

import dev.oarlock.itests.support.Shell;
import dev.oarlock.master.Connection;
import dev.oarlock.master.MasterClient;
import dev.oarlock.master.TaskMaster;
import dev.oarlock.master.recordio.Compressor;
import dev.oarlock.master.recordio.HeaderOrder;
import dev.oarlock.master.recordio.RecordIo;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * How many tasks a second are leased and finished; {@code itests/bench/master} runs it. Passes over
 * the small dataset alternate with slices of one pass over the large, so both meet the same noise.
 */
final class MasterBenchmark {
  private static final int CLIENTS = Integer.getInteger("bench.clients", 32);
  private static final boolean EMBEDDED = Boolean.getBoolean("bench.embedded");
  private static final int SMALL = 10_000;
  private static final int LARGE = 100_000;
  private static final int ROUNDS = 4;

  @Test
  void measure(@TempDir Path folder) throws Exception {
    try (Installation small = new Installation(folder.resolve("small"), SMALL);
        Installation large = new Installation(folder.resolve("large"), LARGE)) {
      // Warms the JVM's side of the clients.
      small.finish(1, SMALL);
      Cost ofSmall = new Cost(0, 0, 0, 0);
      Cost ofLarge = ofSmall;
      for (int round = 0; round < ROUNDS; round++) {
        ofLarge = ofLarge.plus(large.finish(1, LARGE / ROUNDS));
        ofSmall = ofSmall.plus(small.finish(round + 2, SMALL));
      }
      Files.write(
          Path.of("target/master-benchmark.txt"),
          List.of(
              "%s etcd, %d clients, %d processors"
                  .formatted(
                      EMBEDDED ? "embedded" : "three-node",
                      CLIENTS,
                      Runtime.getRuntime().availableProcessors()),
              " 10,000 tasks: " + ofSmall,
              "100,000 tasks: " + ofLarge,
              "time per task at 100,000: %.2f of that at 10,000"
                  .formatted(ofSmall.perSecond() / ofLarge.perSecond())));
    }
  }

  /** In nanoseconds. */
  private record Cost(int tasks, long time, long serversCpu, long clientsCpu) {
    Cost plus(Cost other) {
      return new Cost(
          tasks + other.tasks,
          time + other.time,
          serversCpu + other.serversCpu,
          clientsCpu + other.clientsCpu);
    }

    double perSecond() {
      return 1e9 * tasks / time;
    }

    @Override
    public String toString() {
      return "%,5.0f a second; processor time per task %.2f ms in the master and etcd, %.2f ms in the clients"
          .formatted(perSecond(), serversCpu / 1e6 / tasks, clientsCpu / 1e6 / tasks);
    }
  }

  private static long cpu(Stream<ProcessHandle> processes) {
    return processes
        .mapToLong(process -> process.info().totalCpuDuration().orElse(Duration.ZERO).toNanos())
        .sum();
  }

  /** A master with an etcd and clients of its own. */
  private static final class Installation implements AutoCloseable {
    private final Machines machines;
    private final List<MasterClient> clients = new ArrayList<>();

    Installation(Path folder, int tasks) throws Exception {
      TaskMaster service = Machines.requireMaster();
      Path file = folder.resolve("tasks.recordio");
      RecordIo.write(
          file, Collections.nCopies(tasks, new byte[0]), HeaderOrder.GO, Compressor.NONE, 1);
      machines = new Machines(folder);
      List<String> store = EMBEDDED ? List.of() : List.of("--etcd", new Etcd(machines).endpoints());
      String address =
          machines
              .start(
                  Shell.LAUNCHER,
                  "master",
                  "--listen",
                  "127.0.0.1:0",
                  "--dataset",
                  file,
                  "--task-size",
                  1,
                  store)
              .awaitSaying("leading")
              .address();
      while (clients.size() < CLIENTS) {
        clients.add(service.connect(Connection.to(address)));
      }
    }

    Cost finish(int pass, int tasks) throws Exception {
      AtomicInteger left = new AtomicInteger(tasks);
      long servers = cpu(machines.processes());
      long own = cpu(Stream.of(ProcessHandle.current()));
      long begun = System.nanoTime();
      try (ExecutorService threads = Executors.newFixedThreadPool(CLIENTS)) {
        List<Future<?>> running = new ArrayList<>();
        clients.forEach(client -> running.add(threads.submit(() -> work(client, pass, left))));
        for (Future<?> thread : running) {
          thread.get();
        }
      }
      return new Cost(
          tasks,
          System.nanoTime() - begun,
          cpu(machines.processes()) - servers,
          cpu(Stream.of(ProcessHandle.current())) - own);
    }

    private static void work(MasterClient client, int pass, AtomicInteger left) {
      while (left.getAndDecrement() > 0) {
        assertThat(client.finish(client.next(pass).orElseThrow(), List.of())).isTrue();
      }
    }

    @Override
    public void close() {
      clients.forEach(MasterClient::close);
      machines.close();
    }
  }
}
