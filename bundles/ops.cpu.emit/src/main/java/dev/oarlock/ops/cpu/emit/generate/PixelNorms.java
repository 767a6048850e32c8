package dev.oarlock.ops.cpu.emit.generate;

import dev.oarlock.ops.cpu.micro.NarrowingTile;
import java.util.Objects;

/**
 * A measure of each of up to four pixels, gathered in the first four registers.
 *
 * @param bySize whether that is its largest value's size; else it is its sum of squares
 */
record PixelNorms(VectorCode code, int pixels, boolean bySize) {
  /** How many registers it takes: the measures, and a spare one. */
  static final int REGISTERS = NarrowingTile.MAX_PIXELS + 1;

  PixelNorms {
    Objects.checkIndex(pixels - 1, NarrowingTile.MAX_PIXELS);
  }

  void start() {
    for (int pixel = 0; pixel < pixels; pixel++) {
      code.load(pixel, bySize ? Constant.LEAST_SIZE : Constant.LEAST_SQUARE);
    }
  }

  /** It may overwrite the value. As integers, sizes keep their order and NaN is the largest. */
  void add(int pixel, int value) {
    if (bySize) {
      code.op(Op.AND, value, value, Constant.ALL_BUT_SIGN);
      code.op(Op.MAX_INTEGERS, pixel, pixel, value);
    } else {
      code.op(Op.ADD_PRODUCT, pixel, value, value);
    }
  }

  /**
   * Leaves each pixel's measure in its lane of register 0; lanes with no pixel repeat the first.
   */
  void finish() {
    reduce(bySize ? Op.MAX_INTEGERS : Op.ADD, 0);
  }

  /** The same for any four registers, whose lanes the operation combines. */
  void reduce(Op op, int first) {
    for (int unused = pixels; unused < NarrowingTile.MAX_PIXELS; unused++) {
      code.copy(first + unused, first);
    }
    merge(op, Op.INTERLEAVE_LOWER, Op.INTERLEAVE_UPPER, first, first + 1);
    merge(op, Op.INTERLEAVE_LOWER, Op.INTERLEAVE_UPPER, first + 2, first + 3);
    merge(op, Op.LOWER_PAIRS, Op.UPPER_PAIRS, first, first + 2);
    code.acrossLanes(op, first, REGISTERS - 1, NarrowingTile.MAX_PIXELS, code.lanes());
  }

  private void merge(Op op, Op lower, Op upper, int first, int second) {
    code.op(lower, REGISTERS - 1, first, second);
    code.op(upper, first, first, second);
    code.op(op, first, first, REGISTERS - 1);
  }
}
