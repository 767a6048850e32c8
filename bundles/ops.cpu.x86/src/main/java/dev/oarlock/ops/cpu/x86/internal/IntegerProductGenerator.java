package dev.oarlock.ops.cpu.x86.internal;

import static dev.oarlock.ops.cpu.emit.generate.GeneralRegister.COUNTER;
import static dev.oarlock.ops.cpu.emit.generate.GeneralRegister.CURSOR;
import static dev.oarlock.ops.cpu.emit.generate.GeneralRegister.INPUT;
import static dev.oarlock.ops.cpu.emit.generate.GeneralRegister.SECOND_CURSOR;
import static dev.oarlock.ops.cpu.emit.generate.GeneralRegister.WEIGHTS;

import dev.oarlock.ops.cpu.emit.generate.Address;
import dev.oarlock.ops.cpu.emit.generate.Generator;
import dev.oarlock.ops.cpu.emit.generate.Op;
import dev.oarlock.ops.cpu.micro.Grid;
import dev.oarlock.ops.cpu.micro.NarrowProductTile;

/** As {@link ProductGenerator}, but a word holds two steps of the depth, and the sums are exact. */
final class IntegerProductGenerator extends Generator {
  private static final int UNROLLED = 8;

  private final VectorAssembler x86;
  private final NarrowProductTile tile;
  private final boolean vnni;
  private final int words;
  private final long rowWords;
  private final int value;
  private final int product;

  /** How many of a panel's vectors are held in registers. AVX2 has none left for a third. */
  private final int held;

  IntegerProductGenerator(VectorAssembler x86, NarrowProductTile tile, boolean vnni) {
    super(x86, tile, true);
    this.x86 = x86;
    this.tile = tile;
    this.vnni = vnni;
    this.words = Math.ceilDiv(tile.depth(), 2);
    this.rowWords = tile.arithmetic().rowWords(tile.depth());
    this.value = code.registers() - 1;
    this.product = value - 1;
    this.held = Math.min(tile.blocks(), (vnni ? value : product) - code.accumulators());
  }

  @Override
  protected int prefetches() {
    return words * lanes / Grid.LINE_WORDS;
  }

  @Override
  protected void emitTile() {
    int sums = tile.blocks() * tile.pixels();
    for (int sum = 0; sum < sums; sum++) {
      code.zero(sum);
    }
    code.move(CURSOR, INPUT);
    code.move(SECOND_CURSOR, WEIGHTS);
    code.repeat(COUNTER, words / UNROLLED, () -> emitWords(UNROLLED));
    emitWords(words % UNROLLED);
    for (int pixel = 0; pixel < tile.pixels(); pixel++) {
      code.broadcast(value, Address.floats(INPUT, (pixel + 1) * rowWords - 1));
      for (int sum = pixel; sum < sums; sum += tile.pixels()) {
        code.toFloats(sum);
        code.op(Op.MULTIPLY, sum, sum, value);
      }
    }
    for (int block = 0; block < tile.blocks(); block++) {
      code.load(value, vectors(WEIGHTS, (long) words * tile.blocks() + block));
      scaleSums(block, block * tile.pixels(), tile.pixels(), value, product);
      finishLine(block, block * tile.pixels(), leadingBiases());
    }
  }

  private void emitWords(int count) {
    for (int word = 0; word < count; word++) {
      for (int block = 0; block < held; block++) {
        code.load(code.accumulators() + block, weights(word, block));
      }
      if (word * lanes % Grid.LINE_WORDS == 0) {
        prefetchWeights();
      }
      for (int pixel = 0; pixel < tile.pixels(); pixel++) {
        code.broadcast(value, Address.floats(CURSOR, pixel * rowWords + word));
        multiplyAdd(pixel, word);
      }
    }
    code.address(CURSOR, Address.floats(CURSOR, count));
    code.address(SECOND_CURSOR, weights(count, 0));
  }

  private Address weights(int word, int block) {
    return vectors(SECOND_CURSOR, (long) word * tile.blocks() + block);
  }

  /**
   * Without VNNI, the last product takes the pixel's own register, so that two products come before
   * their two additions. Zen spreads that over its ports better than one of each in turn.
   */
  private void multiplyAdd(int pixel, int word) {
    int last = tile.blocks() - 1;
    for (int block = 0; block <= last; block++) {
      int sum = block * tile.pixels() + pixel;
      if (vnni) {
        multiply(Opcode.ADD_PAIR_PRODUCTS, sum, word, block);
        continue;
      }
      multiply(Opcode.PAIR_PRODUCTS, block == last ? value : product, word, block);
      if (block < last - 1) {
        add(sum, product);
      } else if (block == last) {
        if (block > 0) {
          add(sum - tile.pixels(), product);
        }
        add(sum, value);
      }
    }
  }

  private void multiply(Opcode op, int target, int word, int block) {
    if (block < held) {
      x86.op(op, target, value, code.accumulators() + block);
    } else {
      x86.op(op, target, value, weights(word, block));
    }
  }

  private void add(int sum, int term) {
    x86.op(Opcode.ADD_INTEGERS, sum, sum, term);
  }
}
