package dev.oarlock.core.internal.run;

import dev.oarlock.core.CancelledException;
import dev.oarlock.core.internal.compile.Compilation;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;

/** A bounded pool: more runs at once than this would only queue for processors, so they wait. */
public final class Workspaces {
  private final Compilation compilation;
  private final Semaphore permits =
      new Semaphore(Math.max(4, 2 * Runtime.getRuntime().availableProcessors()), true);
  private final Deque<Workspace> idle = new ConcurrentLinkedDeque<>();

  public Workspaces(Compilation compilation) {
    this.compilation = compilation;
  }

  public Workspace borrow() {
    try {
      permits.acquire();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancelledException("the run was interrupted", e);
    }
    Workspace workspace = idle.pollFirst();
    return workspace != null ? workspace : new Workspace(this, compilation);
  }

  void giveBack(Workspace workspace) {
    idle.addFirst(workspace);
    permits.release();
  }

  /** Call when no run is left. */
  public void free() {
    idle.forEach(Workspace::free);
    idle.clear();
  }
}
