package dev.oarlock.ops.cpu.x86.internal;

import dev.oarlock.ops.cpu.emit.generate.Op;
import dev.oarlock.ops.cpu.micro.Grid;
import dev.oarlock.ops.cpu.micro.NarrowProductTile;

/** As {@link ProductGenerator}, but a word holds two steps of the depth, and the sums are exact. */
final class PairProductGenerator extends IntegerProductGenerator {
  private final boolean vnni;

  /** How many of a panel's vectors are held in registers. AVX2 has none left for a third. */
  private final int held;

  PairProductGenerator(VectorAssembler x86, NarrowProductTile tile, boolean vnni) {
    super(x86, tile);
    this.vnni = vnni;
    this.held = Math.min(tile.blocks(), (vnni ? value : spare) - code.accumulators());
  }

  @Override
  void emitFirstSums() {
    for (int sum = 0; sum < tile.blocks() * tile.pixels(); sum++) {
      code.zero(sum);
    }
  }

  @Override
  void emitWords(int count) {
    for (int word = 0; word < count; word++) {
      for (int block = 0; block < held; block++) {
        code.load(code.accumulators() + block, weights(word, block));
      }
      if (word * lanes % Grid.LINE_WORDS == 0) {
        prefetchWeights();
      }
      for (int pixel = 0; pixel < tile.pixels(); pixel++) {
        code.broadcast(value, input(pixel, word));
        if (vnni) {
          for (int block = 0; block < tile.blocks(); block++) {
            multiply(Opcode.ADD_PAIR_PRODUCTS, sum(pixel, block), word, block);
          }
        } else {
          multiplyThenAdd(pixel, word);
        }
      }
    }
  }

  /**
   * The last product takes the pixel's own register, so that two products come before their two
   * additions. Zen spreads that over its ports better than one of each in turn.
   */
  private void multiplyThenAdd(int pixel, int word) {
    int last = tile.blocks() - 1;
    for (int block = 0; block < last; block++) {
      multiply(Opcode.PAIR_PRODUCTS, spare, word, block);
      if (block < last - 1) {
        add(sum(pixel, block), spare);
      }
    }
    multiply(Opcode.PAIR_PRODUCTS, value, word, last);
    if (last > 0) {
      add(sum(pixel, last - 1), spare);
    }
    add(sum(pixel, last), value);
  }

  private void multiply(Opcode op, int target, int word, int block) {
    if (block < held) {
      x86.op(op, target, value, code.accumulators() + block);
    } else {
      x86.op(op, target, value, weights(word, block));
    }
  }

  private void add(int sum, int term) {
    code.op(Op.ADD_INTEGERS, sum, sum, term);
  }
}
