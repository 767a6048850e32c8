package dev.oarlock.ops.cpu.internal.tuned;

import dev.oarlock.core.DataType;
import dev.oarlock.core.TensorType;

/**
 * The sizes of an image in the blocked layout, [pictures, blocks, height, width, lanes], in which
 * one vector holds neighbouring channels of a pixel. Lanes past the last channel hold anything.
 */
record Blocked(int count, int blocks, int height, int width, int lanes) {

  static Blocked of(TensorType type) {
    return new Blocked(type.dim(0), type.dim(1), type.dim(2), type.dim(3), type.dim(4));
  }

  TensorType type() {
    return TensorType.of(DataType.FLOAT32, count, blocks, height, width, lanes);
  }

  Blocked resized(int newBlocks, int newHeight, int newWidth) {
    return new Blocked(count, newBlocks, newHeight, newWidth, lanes);
  }

  int pixels() {
    return height * width;
  }

  long rowStride() {
    return (long) width * lanes;
  }

  long blockStride() {
    return height * rowStride();
  }

  long offset(int picture, int block, int y, int x) {
    return ((long) picture * blocks + block) * blockStride() + y * rowStride() + (long) x * lanes;
  }
}
