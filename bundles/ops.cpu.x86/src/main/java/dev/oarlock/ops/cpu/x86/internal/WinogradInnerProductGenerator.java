package dev.oarlock.ops.cpu.x86.internal;

import dev.oarlock.ops.cpu.emit.generate.Op;
import dev.oarlock.ops.cpu.micro.Arithmetic;
import dev.oarlock.ops.cpu.micro.NarrowProductTile;

/**
 * Products of {@link Arithmetic#INT16_WINOGRAD}. They take as many instructions as plain ones, but
 * only one in four multiplies, so additions seldom stand in the way on the ports that can.
 */
final class WinogradInnerProductGenerator extends IntegerProductGenerator {
  /** From a word to the one that it is crossed with. */
  private static final int PARTNER = 2;

  /** A pixel's second word, and a second spare register. */
  private final int partner;

  private final int secondSpare;
  private final int firstHeld;

  WinogradInnerProductGenerator(VectorAssembler x86, NarrowProductTile tile) {
    super(x86, tile);
    this.partner = spare - 1;
    this.secondSpare = spare - 2;
    this.firstHeld = tile.pixels() * tile.blocks();
  }

  /** The sums may wrap on their way, and still end right. */
  @Override
  void emitFirstSums() {
    code.zero(partner);
    for (int pixel = 0; pixel < tile.pixels(); pixel++) {
      code.broadcast(value, endOfRow(pixel, 2));
      x86.op(Opcode.SUBTRACT_INTEGERS, value, partner, value);
      for (int block = 0; block < tile.blocks(); block++) {
        x86.op(Opcode.SUBTRACT_INTEGERS, sum(pixel, block), value, endOfColumns(block, 2));
      }
    }
  }

  @Override
  void emitWords(int count) {
    for (int four = 0; four < count; four += 2 * PARTNER) {
      emitStep(four);
      emitStep(four + 1);
    }
  }

  private void emitStep(int word) {
    for (int vector = 0; vector < 2 * tile.blocks() && isHeld(vector); vector++) {
      code.load(firstHeld + vector, weights(wordOf(word, vector), vector % tile.blocks()));
    }
    prefetchWeights();
    for (int pixel = 0; pixel < tile.pixels(); pixel++) {
      code.broadcast(value, input(pixel, word));
      code.broadcast(partner, input(pixel, word + PARTNER));
      for (int block = 0; block < tile.blocks(); block++) {
        boolean last = block == tile.blocks() - 1;
        int left = last ? partner : spare;
        int right = last ? value : secondSpare;
        addWeights(left, partner, word, block);
        addWeights(right, value, word, tile.blocks() + block);
        code.op(Op.PAIR_PRODUCTS, left, left, right);
        code.op(Op.ADD_INTEGERS, sum(pixel, block), sum(pixel, block), left);
      }
    }
  }

  /** A step's vectors of weights are those of its word, and then those of its partner. */
  private int wordOf(int word, int vector) {
    return vector < tile.blocks() ? word : word + PARTNER;
  }

  private boolean isHeld(int vector) {
    return firstHeld + vector < secondSpare;
  }

  private void addWeights(int target, int source, int word, int vector) {
    if (isHeld(vector)) {
      x86.op(Opcode.ADD_SHORTS, target, source, firstHeld + vector);
    } else {
      x86.op(
          Opcode.ADD_SHORTS, target, source, weights(wordOf(word, vector), vector % tile.blocks()));
    }
  }
}
