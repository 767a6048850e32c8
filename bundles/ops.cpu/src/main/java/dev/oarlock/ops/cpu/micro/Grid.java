package dev.oarlock.ops.cpu.micro;

import java.lang.foreign.MemorySegment;

/** Where one operand of a job lies, and how far it moves with each of the job's loops. */
public final class Grid {
  public MemorySegment memory = MemorySegment.NULL;
  public long offset;
  public long groupStride;
  public long rowStride;
  public long tileStride;

  /** The stride inside a tile; each {@link Tile} says between what. */
  public long innerStride;

  public Grid at(MemorySegment segment, long start) {
    memory = segment;
    offset = start;
    return this;
  }

  public Grid strides(long group, long row, long tile) {
    groupStride = group;
    rowStride = row;
    tileStride = tile;
    return this;
  }

  public long position(int group, int row, int tile) {
    return offset + group * groupStride + row * rowStride + tile * tileStride;
  }

  public Grid inner(long stride) {
    innerStride = stride;
    return this;
  }
}
