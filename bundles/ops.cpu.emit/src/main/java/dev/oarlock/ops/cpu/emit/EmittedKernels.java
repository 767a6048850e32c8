package dev.oarlock.ops.cpu.emit;

import dev.oarlock.ops.cpu.micro.MicroKernels;
import dev.oarlock.ops.cpu.micro.ProductTile;
import dev.oarlock.ops.cpu.micro.Routine;
import dev.oarlock.ops.cpu.micro.Tile;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;

/** Micro-kernels as machine code, made at first use and shared by all models. */
public abstract class EmittedKernels implements MicroKernels {
  /** A routine takes a page or two. One that is dropped here lives on while a plan holds it. */
  private static final int CACHED_ROUTINES = 4096;

  private final LinkedHashMap<Tile, Routine> routines = new LinkedHashMap<>(256, 0.75f, true);
  private @Nullable MemorySegment constants;

  /**
   * A function of the address of an {@link Argument} block.
   *
   * @param prefetches how often it adds {@link Argument#PREFETCH_STEP}: in each block of the depth
   *     for a {@link ProductTile}, else in each tile
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  public record Emitted(byte[] instructions, int prefetches) {
    /** From its {@link #toBytes}. */
    public static Emitted of(byte[] bytes) {
      return new Emitted(
          Arrays.copyOfRange(bytes, Integer.BYTES, bytes.length), ByteBuffer.wrap(bytes).getInt());
    }

    /** As a cache keeps it. */
    public byte[] toBytes() {
      ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES + instructions.length);
      return bytes.putInt(prefetches).put(instructions).array();
    }
  }

  /** Writes the code of a tile. */
  public abstract Emitted emit(Tile tile);

  /** Makes the table that {@link Argument#CONSTANTS} points at. */
  public abstract MemorySegment constants(Arena arena);

  /** Makes instructions ready to run. */
  public MachineCode install(byte[] instructions) {
    return new MachineCode(instructions);
  }

  @Override
  public final synchronized Routine compile(Tile tile) {
    Routine routine = routines.get(tile);
    if (routine == null) {
      if (constants == null) {
        constants = constants(Arena.ofAuto());
      }
      Emitted emitted = emit(tile);
      routine =
          new EmittedRoutine(
              tile, lanes(), install(emitted.instructions), constants, emitted.prefetches);
      routines.put(tile, routine);
      if (routines.size() > CACHED_ROUTINES) {
        routines.pollFirstEntry();
      }
    }
    return routine;
  }

  @Override
  public final MemorySegment allocate(Arena arena, long bytes) {
    return bytes < Pages.HUGE
        ? MicroKernels.super.allocate(arena, bytes)
        : Pages.SYSTEM.huge(arena, bytes);
  }
}
