package dev.oarlock.core.internal.run;

import dev.oarlock.core.op.Call;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The engine's threads. They spin briefly between steps, since waking a parked thread costs as much
 * as a small step, and then park. A caller that finds them busy computes on its own thread.
 */
public final class Workers implements AutoCloseable {
  /** Runs everything on the caller's thread. */
  public static final Workers NONE = new Workers(1, false);

  private static final long SPIN_NANOS = 200_000;

  private final int threads;
  private final long spinNanos;
  private final AtomicBoolean busy = new AtomicBoolean();
  private final List<Thread> helpers = new CopyOnWriteArrayList<>();
  private final AtomicInteger parked = new AtomicInteger();
  private volatile @Nullable ParallelFor current;
  private volatile boolean closed;

  /** With more threads than processors they must not spin: that keeps another from its work. */
  Workers(int threads, boolean spin) {
    this.threads = threads;
    this.spinNanos = spin ? SPIN_NANOS : 0;
  }

  public int threads() {
    return threads;
  }

  public void forEach(int count, Call.Task task) {
    if (count < 2 || threads < 2 || closed || !busy.compareAndSet(false, true)) {
      for (int index = 0; index < count; index++) {
        task.run(index, 0);
      }
      return;
    }
    try {
      while (helpers.size() < threads - 1) {
        int worker = helpers.size() + 1;
        helpers.add(
            Thread.ofPlatform()
                .name("oarlock-worker-" + worker)
                .daemon()
                .inheritInheritableThreadLocals(false)
                .start(() -> help(worker)));
      }
      ParallelFor loop = new ParallelFor(count, threads, task);
      current = loop;
      if (parked.get() > 0) {
        helpers.forEach(LockSupport::unpark);
      }
      loop.work(0);
      loop.await(spinNanos);
    } finally {
      current = null;
      busy.set(false);
    }
  }

  private void help(int worker) {
    long idleSince = System.nanoTime();
    while (!closed) {
      if (helpOnce(worker)) {
        idleSince = System.nanoTime();
      } else if (System.nanoTime() - idleSince < spinNanos) {
        Thread.onSpinWait();
      } else {
        // Announced before the last look, so that a loop published meanwhile unparks this thread.
        parked.incrementAndGet();
        if (!hasWork() && !closed) {
          LockSupport.park(this);
        }
        parked.decrementAndGet();
        idleSince = System.nanoTime();
      }
    }
  }

  private boolean helpOnce(int worker) {
    ParallelFor loop = current;
    if (loop == null || loop.isClaimed()) {
      return false;
    }
    loop.work(worker);
    return true;
  }

  private boolean hasWork() {
    ParallelFor loop = current;
    return loop != null && !loop.isClaimed();
  }

  @Override
  public void close() {
    closed = true;
    helpers.forEach(LockSupport::unpark);
  }
}
