package dev.oarlock.ops.cpu.micro;

import java.lang.foreign.MemorySegment;

/** Where one operand of a job lies, and how far it moves with each of the job's loops. */
public final class Grid {
  /** The words in a line of the cache. */
  public static final int LINE_WORDS = 16;

  public MemorySegment memory = MemorySegment.NULL;
  public long offset;
  public long groupStride;
  public long rowStride;
  public long tileStride;

  /** The stride inside a tile; each {@link Tile} says between what. */
  public long innerStride;

  /** The size of so many words: floats, or pairs of 16-bit numbers. */
  public static long bytes(long words) {
    return words * Integer.BYTES;
  }

  /** So many words, and those that fill their last line of the cache. */
  public static long wholeLines(long words) {
    return Math.ceilDiv(words, LINE_WORDS) * LINE_WORDS;
  }

  void copyFrom(Grid other) {
    at(other.memory, other.offset)
        .strides(other.groupStride, other.rowStride, other.tileStride)
        .inner(other.innerStride);
  }

  /** Starts the grid at this word of a segment. */
  public Grid at(MemorySegment segment, long start) {
    memory = segment;
    offset = start;
    return this;
  }

  /** Sets how far it moves with each of the job's loops. */
  public Grid strides(long group, long row, long tile) {
    groupStride = group;
    rowStride = row;
    tileStride = tile;
    return this;
  }

  /** Where it is for one tile. */
  public long position(int group, int row, int tile) {
    return offset + group * groupStride + row * rowStride + tile * tileStride;
  }

  /** Sets {@link #innerStride}. */
  public Grid inner(long stride) {
    innerStride = stride;
    return this;
  }
}
