package dev.oarlock.ops.cpu.x86.internal;

import dev.oarlock.ops.cpu.micro.Tile;
import dev.oarlock.ops.cpu.x86.internal.Argument.Role;
import dev.oarlock.ops.cpu.x86.internal.Argument.Word;
import java.util.function.BiConsumer;

/**
 * Pairs of lanes, which keep the adders busy, take turns with single ones, which do not use them.
 */
final class PairedGenerator extends Generator {
  /** Runs ahead through the weights after this panel, so that they are in cache in their turn. */
  private static final int AHEAD = SECOND_COUNTER;

  private final Tile.PairedProduct tile;
  private final int pixels;
  private final int blocks;

  /* After the sums come two rows of the panel, two values of a pixel, and two factors. */
  private final int panel;
  private final int value;
  private final int factor;

  PairedGenerator(Isa isa, Tile.PairedProduct tile) {
    super(isa, tile, true);
    this.tile = tile;
    this.pixels = tile.pixels();
    this.blocks = tile.blocks();
    this.panel = pixels * blocks;
    this.value = panel + 2 * blocks;
    this.factor = value + 2;
  }

  @Override
  void emitStart() {
    code.move(AHEAD, argument(Argument.DEPTH_BLOCKS));
    code.multiply(AHEAD, lanes * blocks * lanes * Float.BYTES);
    code.add(AHEAD, word(Role.WEIGHTS, Word.ADDRESS));
  }

  @Override
  void emitTile() {
    loadRow(panel, WEIGHTS, 0);
    forEachSum(INPUT, 0, (sum, block) -> code.op(Op.ADD, sum, value, panel + block));
    code.address(CURSOR, vectors(INPUT, (long) Tile.PairedProduct.EXTRA * pixels));
    code.address(SECOND_CURSOR, vectors(WEIGHTS, blocks));
    repeat(COUNTER, Argument.DEPTH_BLOCKS, this::emitBlock);
    forEachSum(INPUT, pixels, (sum, _) -> code.op(Op.MULTIPLY, sum, sum, value));
    loadRow(panel, SECOND_CURSOR, 0);
    for (int block = 0; block < blocks; block++) {
      scaleSums(block, block * pixels, panel + block, value);
    }
    for (int block = 0; block < blocks; block++) {
      finishLine(block, block * pixels, leadingBiases());
    }
  }

  private void emitBlock() {
    int single = 2 * tile.pairs();
    for (int pair = 0; pair < tile.pairs(); pair++) {
      emitPair(2 * pair);
      while (single < 2 * tile.pairs() + (lanes - 2 * tile.pairs()) * (pair + 1) / tile.pairs()) {
        emitSingle(single++);
      }
    }
    int lines = Math.ceilDiv(blocks * lanes, Assembler.FLOATS_PER_LINE);
    for (int line = 0; line < lines; line++) {
      code.prefetchFar(Assembler.floats(AHEAD, (long) line * Assembler.FLOATS_PER_LINE));
    }
    code.address(AHEAD, Assembler.floats(AHEAD, (long) lines * Assembler.FLOATS_PER_LINE));
    code.address(CURSOR, vectors(CURSOR, pixels));
    code.address(SECOND_CURSOR, vectors(SECOND_CURSOR, (long) lanes * blocks));
  }

  private void emitPair(int k) {
    loadRow(panel, SECOND_CURSOR, k);
    loadRow(panel + blocks, SECOND_CURSOR, k + 1);
    for (int pixel = 0; pixel < pixels; pixel++) {
      code.broadcast(value, Assembler.floats(CURSOR, (long) pixel * lanes + k));
      code.broadcast(value + 1, Assembler.floats(CURSOR, (long) pixel * lanes + k + 1));
      for (int block = 0; block < blocks; block++) {
        code.op(Op.ADD, factor, value, panel + blocks + block);
        code.op(Op.ADD, factor + 1, value + 1, panel + block);
        code.op(Op.ADD_PRODUCT, block * pixels + pixel, factor, factor + 1);
      }
    }
  }

  private void emitSingle(int k) {
    loadRow(panel, SECOND_CURSOR, k);
    for (int pixel = 0; pixel < pixels; pixel++) {
      code.broadcast(value, Assembler.floats(CURSOR, (long) pixel * lanes + k));
      for (int block = 0; block < blocks; block++) {
        code.op(Op.ADD_PRODUCT, block * pixels + pixel, value, panel + block);
      }
    }
  }

  private void loadRow(int target, int base, int row) {
    for (int block = 0; block < blocks; block++) {
      code.load(target + block, vectors(base, (long) row * blocks + block));
    }
  }

  /** Loads a vector for each pixel, and visits that pixel's sums with their blocks. */
  private void forEachSum(int base, int firstVector, BiConsumer<Integer, Integer> visit) {
    for (int pixel = 0; pixel < pixels; pixel++) {
      code.load(value, vectors(base, firstVector + pixel));
      for (int block = 0; block < blocks; block++) {
        visit.accept(block * pixels + pixel, block);
      }
    }
  }
}
