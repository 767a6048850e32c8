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

/** The way of a tile of int16 through its words, and of its exact sums back to floats. */
abstract class IntegerProductGenerator extends Generator {
  private static final int UNROLLED = 8;

  final VectorAssembler x86;
  final NarrowProductTile tile;

  /** The last two registers. */
  final int value;

  final int spare;

  private final int words;
  private final long rowWords;

  IntegerProductGenerator(VectorAssembler x86, NarrowProductTile tile) {
    super(x86, tile, true, x86.registers() - tile.pixels() * tile.blocks());
    this.x86 = x86;
    this.tile = tile;
    this.words = tile.arithmetic().paddedDepth(tile.depth()) / 2;
    this.rowWords = tile.arithmetic().rowWords(tile.depth());
    this.value = code.registers() - 1;
    this.spare = value - 1;
  }

  /** Emits the sums' first values. */
  abstract void emitFirstSums();

  /** Emits the products of so many words from the cursors on. */
  abstract void emitWords(int count);

  @Override
  protected final int prefetches() {
    return words * lanes / Grid.LINE_WORDS;
  }

  @Override
  protected final void emitTile() {
    emitFirstSums();
    code.move(CURSOR, INPUT);
    code.move(SECOND_CURSOR, WEIGHTS);
    code.repeat(
        COUNTER,
        words / UNROLLED,
        () -> {
          emitWords(UNROLLED);
          code.address(CURSOR, input(0, UNROLLED));
          code.address(SECOND_CURSOR, weights(UNROLLED, 0));
        });
    emitWords(words % UNROLLED);
    for (int pixel = 0; pixel < tile.pixels(); pixel++) {
      code.broadcast(value, endOfRow(pixel, 1));
      for (int block = 0; block < tile.blocks(); block++) {
        code.toFloats(sum(pixel, block));
        code.op(Op.MULTIPLY, sum(pixel, block), sum(pixel, block), value);
      }
    }
    for (int block = 0; block < tile.blocks(); block++) {
      code.load(value, endOfColumns(block, 1));
      scaleSums(block, sum(0, block), tile.pixels(), value, spare);
      finishLine(block, sum(0, block), leadingBiases());
    }
  }

  final int sum(int pixel, int block) {
    return block * tile.pixels() + pixel;
  }

  final Address input(int pixel, int word) {
    return Address.floats(CURSOR, pixel * rowWords + word);
  }

  final Address weights(int word, int block) {
    return vectors(SECOND_CURSOR, (long) word * tile.blocks() + block);
  }

  /** The last word is number 1. */
  final Address endOfRow(int pixel, int fromEnd) {
    return Address.floats(INPUT, (pixel + 1) * rowWords - fromEnd);
  }

  final Address endOfColumns(int block, int fromEnd) {
    int word = tile.arithmetic().columnWords(tile.depth()) - fromEnd;
    return vectors(WEIGHTS, (long) word * tile.blocks() + block);
  }
}
