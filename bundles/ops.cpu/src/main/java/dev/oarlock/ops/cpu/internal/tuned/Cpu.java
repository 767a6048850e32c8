package dev.oarlock.ops.cpu.internal.tuned;

import dev.oarlock.core.Precision;
import dev.oarlock.core.spi.Budget;
import dev.oarlock.ops.cpu.micro.Grid;
import dev.oarlock.ops.cpu.micro.KernelCache;
import dev.oarlock.ops.cpu.micro.MicroKernels;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** The micro-kernels of a compiled model, and the memory for its packed weights. */
public final class Cpu {
  private static final long FIRST_CHUNK = 64 << 10;
  private static final long LARGEST_CHUNK = 8 << 20;
  private static final int CACHE_LINE = 64;

  private final MicroKernels kernels;
  private final Precision precision;
  private final Arena arena;
  private final Budget budget;
  private final KernelCache cache;
  private MemorySegment free = MemorySegment.NULL;
  private long nextChunk = FIRST_CHUNK;

  public Cpu(
      MicroKernels kernels, Precision precision, Arena arena, Budget budget, KernelCache cache) {
    this.cache = cache;
    this.precision = precision;
    this.kernels = kernels;
    this.arena = arena;
    this.budget = budget;
  }

  /** The same, with memory that is freed when nothing refers to it, and not with the model. */
  Cpu collected() {
    return new Cpu(kernels, precision, Arena.ofAuto(), budget, cache);
  }

  /** The same, with other kernels of the same geometry. */
  Cpu with(MicroKernels others) {
    return new Cpu(others, precision, arena, budget, cache);
  }

  KernelCache cache() {
    return cache;
  }

  Precision precision() {
    return precision;
  }

  /** Native memory that counts against the engine's limit. */
  public MemorySegment allocate(Arena owner, long bytes) {
    budget.charge(owner, bytes);
    return kernels.allocate(owner, bytes);
  }

  public MicroKernels kernels() {
    return kernels;
  }

  public int lanes() {
    return kernels.lanes();
  }

  int blocks(int channels) {
    return Math.ceilDiv(channels, lanes());
  }

  /** Copies packed values into native memory. Subnormal ones become 0: many CPUs crawl on them. */
  MemorySegment keep(float[] values) {
    for (int at = 0; at < values.length; at++) {
      if (Math.abs(values[at]) < Float.MIN_NORMAL) {
        values[at] = 0;
      }
    }
    return take(Grid.bytes(values.length)).copyFrom(MemorySegment.ofArray(values));
  }

  /** Layers lie one after another in large chunks, in the order in which a run reads them. */
  synchronized MemorySegment take(long bytes) {
    long padded = Math.ceilDiv(bytes, CACHE_LINE) * CACHE_LINE;
    if (padded > free.byteSize()) {
      free = allocate(arena, Math.max(padded, nextChunk));
      nextChunk = Math.min(4 * nextChunk, LARGEST_CHUNK);
    }
    MemorySegment taken = free.asSlice(0, bytes);
    free = free.asSlice(padded);
    return taken;
  }
}
