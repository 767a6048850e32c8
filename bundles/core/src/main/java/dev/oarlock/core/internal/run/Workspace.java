package dev.oarlock.core.internal.run;

import dev.oarlock.core.LimitExceededException;
import dev.oarlock.core.internal.compile.Compilation;
import dev.oarlock.core.spi.Gpu;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The native memory of one run. It grows to the largest plan that it has served. */
public final class Workspace implements AutoCloseable {
  /** The most memory that the intermediate tensors of one run may take. */
  static final long MAX_BYTES = 16L << 30;

  private final Workspaces pool;
  private final Compilation compilation;
  private Gpu.@Nullable Queue queue;
  private @Nullable Arena arena;
  private MemorySegment memory = MemorySegment.NULL;

  Workspace(Workspaces pool, Compilation compilation) {
    this.pool = pool;
    this.compilation = compilation;
  }

  /** Only for a model that is compiled for the GPU. */
  public Gpu.Queue queue() {
    if (queue == null) {
      queue = Objects.requireNonNull(compilation.gpu()).newQueue();
    }
    return queue;
  }

  /** At least that much memory. What it held before may be lost. */
  @SuppressWarnings("MustBeClosedChecker") // See free().
  public MemorySegment reserve(long bytes, long deviceBytes) {
    if (bytes > MAX_BYTES) {
      throw new LimitExceededException(
          "the run needs "
              + (bytes >> 20)
              + " MiB of memory; the limit is "
              + (MAX_BYTES >> 20)
              + " MiB");
    }
    if (compilation.gpu() != null) {
      compilation.budget().requireRoom(bytes);
      return queue().reserve(bytes, deviceBytes);
    }
    if (bytes > memory.byteSize()) {
      // Inputs that have grown will grow again, and each new mapping costs all its page faults
      // anew.
      long size = memory.byteSize() == 0 ? bytes : compilation.budget().withHeadroom(bytes);
      free();
      arena = Arena.ofShared();
      compilation.budget().charge(arena, size);
      try {
        memory = compilation.backend().allocate(arena, size);
      } catch (OutOfMemoryError e) {
        throw new LimitExceededException(
            "the run needs " + (bytes >> 20) + " MiB of memory, which the system refuses", e);
      }
    }
    return memory;
  }

  void free() {
    if (queue != null) {
      queue.close();
      queue = null;
    }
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
