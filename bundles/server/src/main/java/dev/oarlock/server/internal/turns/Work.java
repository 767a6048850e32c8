package dev.oarlock.server.internal.turns;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.oarlock.core.CancelledException;
import dev.oarlock.vision.shared.Deadline;
import dev.oarlock.vision.shared.Supervisor;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One page or one run, on a thread of its own. The request's thread watches it and its client. A
 * page is drawn in slices: at first among its address's other work, and once it has proved slow,
 * among the other slow ones.
 */
final class Work<T> implements Supervisor {
  private static final long WATCH_MILLIS = 100;

  /** All slow pages are one party, which gets half the time of any other. */
  private static final String SLOW_PARTY = "";

  private static final int SLOW_PRICE = 2;

  private final Turns turns;
  private final Caller caller;
  private final Supplier<T> task;
  private final CompletableFuture<T> result = new CompletableFuture<>();
  private volatile @Nullable Deadline drawing;
  private volatile long lastHeard;
  private Rota.@Nullable Turn turn;
  private @Nullable Thread thread;
  private boolean hasPlace;
  private boolean isOver;

  Work(Turns turns, Caller caller, Supplier<T> task) {
    this.turns = turns;
    this.caller = caller;
    this.task = task;
  }

  T await() {
    synchronized (this) {
      turn = turns.rota.request(caller.address, 1, () -> turns.threads.execute(this::run));
    }
    while (!isDoneWithin(WATCH_MILLIS)) {
      watch();
    }
    if (result.isCompletedExceptionally()) {
      switch (result.exceptionNow()) {
        case RuntimeException failure -> throw failure;
        case Error failure -> throw failure;
        case Throwable other -> throw new IllegalStateException(other);
      }
    }
    return result.resultNow();
  }

  private boolean isDoneWithin(long millis) {
    try {
      result.get(millis, MILLISECONDS);
    } catch (ExecutionException | TimeoutException _) {
      // The result says which.
    } catch (InterruptedException e) {
      interrupt();
      Thread.currentThread().interrupt();
      throw new CancelledException("the server is stopping", e);
    }
    return result.isDone();
  }

  private void watch() {
    if (caller.hasLeft.getAsBoolean()) {
      cancel();
      throw new CallerLeft();
    }
    // PDFBox has loops with no checkpoint in them.
    Deadline deadline = drawing;
    if (deadline != null && deadline.isOverdueBy(turns.patience.grace())) {
      cancel();
      throw deadline.exceeded();
    }
    if (deadline != null && System.nanoTime() - lastHeard > turns.patience.slow().toNanos()) {
      goOnWithoutTurn();
    }
  }

  private void cancel() {
    if (interrupt() && !isDoneWithin(turns.patience.grace().toMillis())) {
      goOnWithoutTurn();
      turns.report.accept(
          "the work for a request from " + caller.address + " goes on, although it was cancelled");
    }
  }

  /** False if it was not running, and now never will. */
  private synchronized boolean interrupt() {
    if (thread == null) {
      finish();
      return false;
    }
    thread.interrupt();
    return true;
  }

  private synchronized void goOnWithoutTurn() {
    if (takePlace()) {
      endTurn();
    }
  }

  /** False if there is no room for another half-drawn page. It then keeps its turn. */
  private synchronized boolean takePlace() {
    hasPlace = !isOver && (hasPlace || turns.places.tryAcquire());
    return hasPlace;
  }

  /** Half of the places are kept for the slow pages, which would else hold up everything. */
  private synchronized boolean takeSparePlace() {
    return hasPlace || (turns.hasSparePlaces() && takePlace());
  }

  private synchronized void endTurn() {
    if (turn != null) {
      turns.rota.end(turn);
    }
  }

  private synchronized boolean begin() {
    thread = isOver ? null : Thread.currentThread();
    return !isOver;
  }

  private synchronized void finish() {
    isOver = true;
    thread = null;
    endTurn();
    if (hasPlace) {
      hasPlace = false;
      turns.places.release();
    }
  }

  private void run() {
    if (begin()) {
      try {
        T value = ScopedValue.where(Supervisor.CURRENT, this).call(task::get);
        finish();
        result.complete(value);
      } catch (Throwable failure) {
        finish();
        result.completeExceptionally(failure);
      }
    }
  }

  @Override
  public void resumed(Deadline deadline) {
    lastHeard = System.nanoTime();
    drawing = deadline;
  }

  @Override
  public void suspended(Deadline deadline) {
    drawing = null;
    if (deadline.isOverdueBy(Duration.ZERO)) {
      caller.hasRunOutOfTime = true;
    }
  }

  @Override
  public void checkpoint(Deadline deadline) {
    if (deadline.used().compareTo(turns.patience.slow()) < 0) {
      if (takeSparePlace()) {
        giveWay(caller.address, 1);
      }
    } else if (caller.hasRunOutOfTime) {
      deadline.stop("it is slow to draw, and an earlier page has used up the time_limit");
    } else if (takePlace()) {
      giveWay(SLOW_PARTY, SLOW_PRICE);
    }
  }

  private void giveWay(String party, int price) {
    CountDownLatch again = new CountDownLatch(1);
    synchronized (this) {
      Rota.Turn next = turns.rota.request(party, price, again::countDown);
      endTurn();
      turn = next;
    }
    try {
      again.await();
    } catch (InterruptedException _) {
      // The drawing's next check meets it.
      Thread.currentThread().interrupt();
    }
  }
}
