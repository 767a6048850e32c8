package dev.oarlock.itests.fuzz;

import dev.oarlock.core.OarlockException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * The process in which mutants run, so that a crash is seen from outside. It prints a line for
 * each: the seed, the outcome, and for a fault where it lies.
 */
final class MutantRunner {
  /** Processor time, since a busy machine stretches the clock's. */
  private static final long HANG_NANOS = TimeUnit.SECONDS.toNanos(10);

  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private record Attempt(long seed, long startNanos, List<String> log) {}

  private static volatile Attempt current;

  private MutantRunner() {}

  /** Takes a scratch folder, the first seed, and the one after the last. */
  public static void main(String[] arguments) throws IOException {
    Mutants mutants = new Mutants(Path.of(arguments[0]));
    Thread main = Thread.currentThread();
    Executors.newSingleThreadScheduledExecutor(Thread.ofPlatform().daemon().factory())
        .scheduleAtFixedRate(() -> haltIfHung(main), 1, 1, TimeUnit.SECONDS)
        .isDone();
    for (long seed = Long.parseLong(arguments[1]); seed < Long.parseLong(arguments[2]); seed++) {
      System.out.println(seed + " " + outcome(mutants, seed));
    }
    Path status = Path.of("/proc/self/status");
    if (Files.exists(status)) {
      Files.readAllLines(status).stream()
          .filter(line -> line.startsWith("VmHWM"))
          .forEach(System.out::println);
    }
  }

  private static String outcome(Mutants mutants, long seed) {
    List<String> log = new CopyOnWriteArrayList<>();
    long start = THREADS.getCurrentThreadCpuTime();
    current = new Attempt(seed, start, log);
    try {
      mutants.run(seed, log);
      return "answered";
    } catch (OarlockException refusal) {
      if (refusal.getMessage().contains("time_limit")) {
        boolean starved =
            THREADS.getCurrentThreadCpuTime() - start < Mutants.TIME_LIMIT.toNanos() / 10;
        return starved ? outcome(mutants, seed) : "stopped-in-time";
      }
      return Faults.wrapped(refusal)
          .map(cause -> "WRAPPED " + Faults.describe(cause) + " | " + log)
          .orElse(log.contains("run") ? "refused-running" : "refused-loading");
    } catch (IOException | RuntimeException | Error foreign) {
      return "FOREIGN " + Faults.describe(foreign) + " | " + log;
    }
  }

  private static void haltIfHung(Thread main) {
    Attempt attempt = current;
    if (attempt != null
        && THREADS.getThreadCpuTime(main.threadId()) - attempt.startNanos > HANG_NANOS) {
      System.out.println(
          attempt.seed + " HANG " + Faults.places(main.getStackTrace()) + " | | " + attempt.log);
      Runtime.getRuntime().halt(1);
    }
  }
}
