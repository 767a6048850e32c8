package dev.oarlock.core.internal.run;

import dev.oarlock.core.LimitExceededException;
import dev.oarlock.core.spi.Backend;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** The native memory of one run. It grows to the largest plan that it has served. */
public final class Workspace implements AutoCloseable {
  /** The most memory that the intermediate tensors of one run may take. */
  static final long MAX_BYTES = 16L << 30;

  private final Workspaces pool;
  private final Backend backend;
  private @Nullable Arena arena;
  private MemorySegment memory = MemorySegment.NULL;

  Workspace(Workspaces pool, Backend backend) {
    this.pool = pool;
    this.backend = backend;
  }

  /** At least that much memory. What it held before may be lost. */
  @SuppressWarnings("MustBeClosedChecker") // See free().
  public MemorySegment reserve(long bytes) {
    if (bytes > MAX_BYTES) {
      throw new LimitExceededException(
          "the run needs "
              + (bytes >> 20)
              + " MiB of memory; the limit is "
              + (MAX_BYTES >> 20)
              + " MiB");
    }
    if (bytes > memory.byteSize()) {
      free();
      arena = Arena.ofShared();
      try {
        memory = backend.allocate(arena, bytes);
      } catch (OutOfMemoryError e) {
        throw new LimitExceededException(
            "the run needs " + (bytes >> 20) + " MiB of memory, which the system refuses", e);
      }
    }
    return memory;
  }

  void free() {
    memory = MemorySegment.NULL;
    if (arena != null) {
      arena.close();
      arena = null;
    }
  }

  /** Gives it back to its pool. */
  @Override
  public void close() {
    pool.giveBack(this);
  }
}
