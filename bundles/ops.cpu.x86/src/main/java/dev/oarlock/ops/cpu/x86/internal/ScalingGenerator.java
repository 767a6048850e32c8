package dev.oarlock.ops.cpu.x86.internal;

import dev.oarlock.ops.cpu.micro.Tile;
import dev.oarlock.ops.cpu.x86.internal.Argument.Role;
import dev.oarlock.ops.cpu.x86.internal.Argument.Word;

/** Two sweeps over a few pixels: one for their sizes, and one that scales and stores them. */
final class ScalingGenerator extends Generator {
  /** The work on one block of one pixel. */
  @FunctionalInterface
  private interface Visit {
    void emit(int pixel, int value);
  }

  private final Tile.Scaling tile;
  private final int pixels;
  private final int factor;
  private final int spare;

  ScalingGenerator(Isa isa, Tile.Scaling tile) {
    super(isa, tile, true);
    this.tile = tile;
    // Each pixel has a register for its size, and further on one for its term.
    this.pixels = tile.pixels();
    this.factor = 2 * pixels;
    this.spare = factor + 1;
  }

  @Override
  void emitTile() {
    code.prepareMask(tile.tailDepth());
    for (int register = 0; register < 2 * pixels; register++) {
      code.zero(register);
    }
    sweep(
        false,
        (pixel, value) -> {
          code.op(Op.AND, value, value, Constant.ALL_BUT_SIGN);
          code.op(Op.ADD, pixel, pixel, value);
        });
    for (int pixel = 0; pixel < pixels; pixel++) {
      code.acrossLanes(Op.ADD, pixel, spare);
      code.op(Op.ADD, pixel, pixel, Constant.LEAST_SIZE);
      code.store(vectors(OUTPUT, pixels + pixel), pixel);
      code.load(spare, Constant.ONE);
      code.op(Op.DIVIDE, pixel, spare, pixel);
    }
    code.address(SECOND_COUNTER, vectors(OUTPUT, (long) Tile.PairedProduct.EXTRA * pixels));
    sweep(
        true,
        (pixel, value) -> {
          code.op(Op.MULTIPLY, value, value, pixel);
          code.store(vectors(SECOND_COUNTER, pixel), value);
          code.swapNeighbours(spare, value);
          code.op(Op.ADD_PRODUCT, pixels + pixel, value, spare);
        });
    // Both lanes of a pair hold its product; the lanes past the pairs do not count.
    code.load(factor, Constant.HALF);
    code.op(Op.MULTIPLY, factor, factor, code.mask(2 * tile.pairs()));
    for (int term = pixels; term < 2 * pixels; term++) {
      code.op(Op.MULTIPLY, term, term, factor);
      code.acrossLanes(Op.ADD, term, spare);
      code.store(vectors(OUTPUT, term - pixels), term);
    }
  }

  private void sweep(boolean isSecond, Visit visit) {
    code.move(CURSOR, INPUT);
    code.move(SECOND_CURSOR, WEIGHTS);
    repeat(
        COUNTER,
        Argument.DEPTH_BLOCKS,
        () -> {
          visitBlock(lanes, isSecond, visit);
          code.add(CURSOR, word(Role.INPUT, Word.INNER_STRIDE));
          code.address(SECOND_CURSOR, vectors(SECOND_CURSOR, 1));
          code.address(SECOND_COUNTER, vectors(SECOND_COUNTER, pixels));
        });
    if (tile.tailDepth() > 0) {
      visitBlock(tile.tailDepth(), isSecond, visit);
    }
  }

  private void visitBlock(int used, boolean prefetches, Visit visit) {
    int value = spare + 1;
    code.load(factor, vectors(SECOND_CURSOR, 0));
    for (int pixel = 0; pixel < pixels; pixel++) {
      long offset = (long) pixel * tile.inputStep();
      if (prefetches) {
        code.prefetch(Assembler.floats(CURSOR, offset + (long) pixels * tile.inputStep()));
      }
      code.load(value, Assembler.floats(CURSOR, offset), used);
      code.op(Op.MULTIPLY, value, value, factor);
      visit.emit(pixel, value);
    }
  }
}
