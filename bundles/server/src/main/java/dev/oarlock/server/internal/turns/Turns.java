package dev.oarlock.server.internal.turns;

import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Shares the trainers out among the requests, so that none of them can hold up the rest. */
public final class Turns implements AutoCloseable {
  /** Twice what a page of 300 dpi needs, so that paused pages leave half of the heap. */
  private static final long HEAP_FOR_A_PAUSED_PAGE = 224 << 20;

  /**
   * How long the server bears with what.
   *
   * @param slow a page that has been drawn for so long goes on at a lower rank
   * @param grace for work to stop when it is told to, or past its limit
   * @param stall with every turn taken for so long, the server is not ready
   */
  record Patience(Duration slow, Duration grace, Duration stall) {}

  final Rota rota;
  final Patience patience;
  final Semaphore places;
  private final int pausedPages;
  final Consumer<String> report;
  final ExecutorService threads =
      Executors.newCachedThreadPool(
          Thread.ofPlatform().name("oarlock-turn-", 0).daemon().factory());

  /** The report hears of work that cannot be stopped. */
  public Turns(int trainers, Consumer<String> report) {
    this(
        trainers,
        Math.clamp(
            Runtime.getRuntime().maxMemory() / HEAP_FOR_A_PAUSED_PAGE, 2 * trainers, 32 * trainers),
        new Patience(Duration.ofSeconds(1), Duration.ofSeconds(2), Duration.ofSeconds(10)),
        report);
  }

  Turns(int trainers, int pausedPages, Patience patience, Consumer<String> report) {
    rota = new Rota(trainers, System::nanoTime);
    places = new Semaphore(pausedPages);
    this.pausedPages = pausedPages;
    this.patience = patience;
    this.report = report;
  }

  /**
   * Waits for a turn, and for the work's result.
   *
   * @throws CallerLeft if the caller leaves meanwhile
   */
  public <T> T take(Caller caller, Supplier<T> task) {
    return new Work<>(this, caller, task).await();
  }

  boolean hasSparePlaces() {
    return 2 * places.availablePermits() > pausedPages;
  }

  /** Whether no request could make progress now, nor has for a while. */
  public boolean isStalled() {
    return rota.stalledFor().compareTo(patience.stall) > 0;
  }

  @Override
  public void close() {
    threads.shutdown();
  }
}
