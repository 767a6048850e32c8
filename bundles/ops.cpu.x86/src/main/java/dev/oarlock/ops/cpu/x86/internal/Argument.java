package dev.oarlock.ops.cpu.x86.internal;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.oarlock.ops.cpu.micro.Grid;
import dev.oarlock.ops.cpu.micro.Job;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * The block of 64-bit words in which a routine gets its job: these, then five for each grid. All
 * distances are in bytes, and a loop's is what is left to add after the loops inside it.
 */
enum Argument {
  GROUPS,
  ROWS,
  TILES,
  OUTER_TAPS,
  OUTER_STRIDE,
  OUTER_STEP,
  INNER_TAPS,
  INNER_STEP,
  DEPTH_BLOCKS,
  CONSTANTS;

  /** The words of a grid. */
  enum Word {
    ADDRESS,
    GROUP_STEP,
    ROW_STEP,
    TILE_STEP,
    INNER_STRIDE
  }

  /** The grids, in order. */
  enum Role {
    INPUT,
    WEIGHTS,
    OUTPUT,
    PARAMETERS,
    OPERAND
  }

  private static final int GRIDS = values().length;
  private static final int WORDS = Word.values().length;

  @SuppressWarnings("EnumOrdinal") // The order is the layout.
  int offset() {
    return ordinal() * Long.BYTES;
  }

  @SuppressWarnings("EnumOrdinal")
  static int offset(Role role, Word word) {
    return (GRIDS + role.ordinal() * WORDS + word.ordinal()) * Long.BYTES;
  }

  /** Returns the block's address. */
  static long write(Job job, MemorySegment constants) {
    long[] words = {
      job.groups,
      job.rows,
      job.tiles,
      job.outerTaps,
      job.outerStride * Float.BYTES,
      (job.outerStride - job.innerTaps * job.innerStride) * Float.BYTES,
      job.innerTaps,
      (job.innerStride - job.depthBlocks * job.input.innerStride) * Float.BYTES,
      job.depthBlocks,
      constants.address()
    };
    words = Arrays.copyOf(words, GRIDS + 5 * WORDS);
    put(words, GRIDS, job.input, job);
    put(words, GRIDS + WORDS, job.weights, job);
    put(words, GRIDS + 2 * WORDS, job.output, job);
    put(words, GRIDS + 3 * WORDS, job.parameters, job);
    put(words, GRIDS + 4 * WORDS, job.operand, job);
    if (!job.arguments.isNative()) {
      throw new IllegalArgumentException("a job's arguments must be in native memory");
    }
    MemorySegment.copy(words, 0, job.arguments, JAVA_LONG, 0, words.length);
    return job.arguments.address();
  }

  private static void put(long[] words, int at, Grid grid, Job job) {
    words[at] = grid.memory.address() + grid.offset * Float.BYTES;
    words[at + 1] = (grid.groupStride - job.rows * grid.rowStride) * Float.BYTES;
    words[at + 2] = (grid.rowStride - job.tiles * grid.tileStride) * Float.BYTES;
    words[at + 3] = grid.tileStride * Float.BYTES;
    words[at + 4] = grid.innerStride * Float.BYTES;
  }
}
