package dev.oarlock.ops.cpu.internal.tuned;

import dev.oarlock.core.DataType;
import dev.oarlock.core.TensorType;

/**
 * An image in the blocked layout, [pictures, blocks, height, width, lanes], in which one vector
 * holds neighbouring channels of a pixel. Lanes past the last channel hold anything.
 *
 * @param storedRows how many rows of each block are in memory
 * @param origin where row 0 of the first block is, or would be
 */
record Blocked(
    int count, int blocks, int height, int width, int lanes, int storedRows, long origin) {
  Blocked(int count, int blocks, int height, int width, int lanes) {
    this(count, blocks, height, width, lanes, height, 0);
  }

  static Blocked of(TensorType type) {
    return new Blocked(type.dim(0), type.dim(1), type.dim(2), type.dim(3), type.dim(4));
  }

  TensorType type() {
    return TensorType.of(DataType.FLOAT32, count, blocks, height, width, lanes);
  }

  Blocked resized(int newBlocks, int newHeight, int newWidth) {
    return new Blocked(count, newBlocks, newHeight, newWidth, lanes);
  }

  Blocked picture(int index) {
    return new Blocked(1, blocks, height, width, lanes, storedRows, offset(index, 0, 0, 0));
  }

  /** One picture of which only some rows, from {@code firstRow} on, lie at {@code start}. */
  Blocked window(long start, int firstRow, int rows) {
    return new Blocked(1, blocks, height, width, lanes, rows, start - firstRow * rowStride());
  }

  int pixels() {
    return height * width;
  }

  long rowStride() {
    return (long) width * lanes;
  }

  long blockStride() {
    return storedRows * rowStride();
  }

  long offset(int picture, int block, int y, int x) {
    return origin
        + ((long) picture * blocks + block) * blockStride()
        + y * rowStride()
        + (long) x * lanes;
  }
}
