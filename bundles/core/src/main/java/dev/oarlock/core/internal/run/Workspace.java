package dev.oarlock.core.internal.run;

import dev.oarlock.core.LimitExceededException;
import dev.oarlock.core.internal.compile.Compilation;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** The native memory of one run. It grows to the largest plan that it has served. */
public final class Workspace implements AutoCloseable {
  /** The most memory that the intermediate tensors of one run may take. */
  static final long MAX_BYTES = 16L << 30;

  private final Workspaces pool;
  private final Compilation compilation;
  private @Nullable Arena arena;
  private MemorySegment memory = MemorySegment.NULL;
  private final @Nullable DeviceWorkspace device;

  Workspace(Workspaces pool, Compilation compilation) {
    this.pool = pool;
    this.compilation = compilation;
    this.device =
        compilation.accelerator() == null ? null : new DeviceWorkspace(compilation.accelerator());
  }

  /** The accelerator's side, for a model that has one. */
  public @Nullable DeviceWorkspace device() {
    return device;
  }

  /** At least that much memory. What it held before may be lost. */
  @SuppressWarnings("MustBeClosedChecker") // See free().
  public MemorySegment reserve(long bytes, long deviceBytes) {
    if (Math.max(bytes, deviceBytes) > MAX_BYTES) {
      throw new LimitExceededException(
          "the run needs %s MiB of memory; the limit is %s MiB"
              .formatted(Math.max(bytes, deviceBytes) >> 20, MAX_BYTES >> 20));
    }
    if (device != null) {
      return device.reserve(bytes, deviceBytes);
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
    if (device != null) {
      device.free();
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
