package dev.oarlock.server.internal.http;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** Bounds the requests that are at work: their number, their bodies' memory, and those that run. */
public final class Admission implements AutoCloseable {
  private final int capacity;
  private final int maxBodyBytes;
  private final int memoryKib;
  private final Semaphore freeKib;
  private final ExecutorService turns;
  private int inProgress;
  private volatile boolean stopping;

  /** One accepted request's place. */
  public final class Ticket implements AutoCloseable {
    private int heldKib;

    private Ticket() {}

    /**
     * Waits until there is memory for a body. Until then it stays with the client, so a long queue
     * costs little. Only the first call counts.
     */
    void reserve(long bytes) {
      if (heldKib == 0) {
        heldKib = Math.clamp(bytes >> 10, 1, memoryKib);
        freeKib.acquireUninterruptibly(heldKib);
      }
    }

    /** Waits for a turn, in the order of arrival. */
    <T> T inTurn(Supplier<T> work) {
      try {
        return CompletableFuture.supplyAsync(work, turns).join();
      } catch (CompletionException e) {
        switch (e.getCause()) {
          case RuntimeException failure -> throw failure;
          case Error failure -> throw failure;
          case null, default -> throw e;
        }
      }
    }

    @Override
    public void close() {
      freeKib.release(heldKib);
      leave();
    }
  }

  public Admission(int trainers, int queue, int maxBodyBytes) {
    this.maxBodyBytes = maxBodyBytes;
    capacity = trainers + queue;
    // Enough that the next body has arrived when a trainer is free. Decoded, a body may be larger.
    memoryKib =
        (int)
            Math.min(
                (trainers + 1L) * (maxBodyBytes >> 10), Runtime.getRuntime().maxMemory() / 8 >> 10);
    freeKib = new Semaphore(memoryKib, true);
    turns =
        Executors.newFixedThreadPool(
            trainers, Thread.ofPlatform().name("oarlock-turn-", 0).daemon().factory());
  }

  synchronized Ticket admit() {
    requireServing();
    if (inProgress == capacity) {
      throw new Refusal(
          429, "the queue is full, with " + capacity + " requests (--queue); try again");
    }
    inProgress++;
    return new Ticket();
  }

  private synchronized void leave() {
    inProgress--;
    notifyAll();
  }

  void requireServing() {
    if (stopping) {
      throw new Refusal(503, "the server is stopping");
    }
  }

  int maxBodyBytes() {
    return maxBodyBytes;
  }

  public int capacity() {
    return capacity;
  }

  public synchronized int inProgress() {
    return inProgress;
  }

  public synchronized void refuseNewRequests() {
    stopping = true;
  }

  public synchronized void awaitIdle() throws InterruptedException {
    while (inProgress > 0) {
      wait();
    }
  }

  @Override
  public void close() {
    turns.shutdown();
  }
}
