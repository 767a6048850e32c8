package dev.oarlock.ops.cpu.emit.generate;

import static dev.oarlock.ops.cpu.emit.generate.GeneralRegister.COUNTER;
import static dev.oarlock.ops.cpu.emit.generate.GeneralRegister.CURSOR;
import static dev.oarlock.ops.cpu.emit.generate.GeneralRegister.OUTPUT;
import static dev.oarlock.ops.cpu.emit.generate.GeneralRegister.SECOND_CURSOR;
import static dev.oarlock.ops.cpu.emit.generate.GeneralRegister.STACK;

import dev.oarlock.ops.cpu.emit.Argument.Role;
import dev.oarlock.ops.cpu.emit.Argument.Word;
import dev.oarlock.ops.cpu.micro.Arithmetic;
import dev.oarlock.ops.cpu.micro.Grid;
import dev.oarlock.ops.cpu.micro.NarrowingTile;

/** Passes over its pixels twice: to find each one's scale, and to round it. */
final class NarrowingGenerator extends Generator {
  private static final int VALUE = PixelNorms.REGISTERS;

  /** The sum of the norms' squares, which overflows well before a product's epilogue would. */
  private static final int SUMMARY = VALUE + 1;

  private static final int ROUNDER = SUMMARY + 1;
  private static final int BYTE_ORDER = ROUNDER + 1;
  private static final int FIRST_SPARE = BYTE_ORDER + 1;

  private final NarrowingTile tile;
  private final boolean bytes;
  private final PixelNorms norms;
  private final long rowWords;

  NarrowingGenerator(VectorCode code, NarrowingTile tile) {
    super(code, tile, false);
    this.tile = tile;
    this.bytes = tile.arithmetic() == Arithmetic.INT8_X3;
    this.norms = new PixelNorms(code, tile.pixels(), bytes);
    this.rowWords = tile.arithmetic().rowWords(tile.depth());
  }

  @Override
  protected int spills() {
    return 2;
  }

  @Override
  protected void emitStart() {
    code.prepareMask(tile.tailDepth());
    code.load(SUMMARY, Constant.ONE);
    code.load(ROUNDER, bytes ? Constant.BYTES_ROUNDER : Constant.ROUNDER);
    code.load(BYTE_ORDER, Constant.UPPER_THEN_LOWER_BYTES);
  }

  @Override
  protected void emitTile() {
    norms.start();
    forEachTapAndBlock(tile.tailDepth(), this::measure);
    boolean winograd = tile.arithmetic() == Arithmetic.INT16_WINOGRAD;
    if (winograd) {
      finishNormsForHalfTheRange();
      clearRowEnds();
    } else {
      norms.finish();
    }
    findFactors();
    code.move(SECOND_CURSOR, OUTPUT);
    forEachTapAndBlock(tile.tailDepth(), this::round);
    if (winograd) {
      storeCrossTerms();
    }
  }

  /** No value's square passes the sum in its lane, which bounds the largest at no cost. */
  private void finishNormsForHalfTheRange() {
    for (int pixel = 0; pixel < tile.pixels(); pixel++) {
      code.op(Op.MULTIPLY, FIRST_SPARE + pixel, pixel, Constant.FOUR);
    }
    norms.reduce(Op.MAX, FIRST_SPARE);
    norms.finish();
    code.op(Op.MAX, 0, FIRST_SPARE, 0);
  }

  /** The values in two vectors of a row, which the cross term takes at a time. */
  private int stretch() {
    return 4 * lanes;
  }

  private void clearRowEnds() {
    if (tile.depth() % stretch() == 0) {
      return;
    }
    code.zero(VALUE);
    for (int pixel = 0; pixel < tile.pixels(); pixel++) {
      Address end =
          Address.floats(OUTPUT, pixel * rowWords + tile.depth() / stretch() * 2L * lanes);
      code.store(end, VALUE);
      code.store(end.plus(lanes), VALUE);
    }
  }

  private void storeCrossTerms() {
    for (int pixel = 0; pixel < tile.pixels(); pixel++) {
      code.zero(pixel);
    }
    code.move(CURSOR, OUTPUT);
    code.repeat(
        COUNTER,
        Math.ceilDiv(tile.depth(), stretch()),
        () -> {
          for (int pixel = 0; pixel < tile.pixels(); pixel++) {
            Address words = Address.floats(CURSOR, pixel * rowWords);
            code.load(VALUE, words);
            code.op(Op.LOWER_PAIRS, FIRST_SPARE, VALUE, words.plus(lanes));
            code.op(Op.UPPER_PAIRS, VALUE, VALUE, words.plus(lanes));
            code.op(Op.PAIR_PRODUCTS, VALUE, VALUE, FIRST_SPARE);
            code.op(Op.ADD_INTEGERS, pixel, pixel, VALUE);
          }
          code.address(CURSOR, vectors(CURSOR, 2));
        });
    norms.reduce(Op.ADD_INTEGERS, 0);
    code.store(spill(1), 0);
    copyToRows(2);
  }

  /** Each pixel's lane of the second spill becomes that word from the end of its row. */
  private void copyToRows(int fromEnd) {
    for (int pixel = 0; pixel < tile.pixels(); pixel++) {
      code.copyNarrow(
          Address.floats(OUTPUT, (pixel + 1) * rowWords - fromEnd),
          Address.floats(STACK, lanes + pixel),
          1);
    }
  }

  private void load(int pixel, int used) {
    code.load(VALUE, Address.floats(CURSOR, (long) pixel * tile.inputStep()), used);
  }

  private void measure(int used) {
    for (int pixel = 0; pixel < tile.pixels(); pixel++) {
      load(pixel, used);
      norms.add(pixel, VALUE);
      // With a stream for each block, the processor's prefetcher loses track.
      if (pixel * tile.inputStep() % Grid.LINE_WORDS == 0 || tile.inputStep() != lanes) {
        code.prefetch(Address.floats(CURSOR, (pixel + 2L * tile.pixels()) * tile.inputStep()));
      }
    }
  }

  /** Puts each pixel's factor in its register, and the reciprocal at the end of its row. */
  private void findFactors() {
    if (!bytes) {
      code.squareRootOfFour(0);
    }
    code.load(VALUE, bytes ? Constant.LARGEST_OF_BYTES : Constant.PIXEL_NORM);
    code.divideFour(1, VALUE, 0);
    code.divideFour(2, 0, VALUE);
    code.op(Op.ADD_PRODUCT, SUMMARY, 0, 0);
    code.store(spill(0), 1);
    code.store(spill(1), 2);
    copyToRows(1);
    for (int pixel = 0; pixel < tile.pixels(); pixel++) {
      code.broadcast(pixel, Address.floats(STACK, pixel));
    }
  }

  private void round(int used) {
    for (int pixel = 0; pixel < tile.pixels(); pixel++) {
      load(pixel, used);
      code.op(Op.SCALE_AND_ADD, VALUE, pixel, ROUNDER);
      if (bytes) {
        // The rounder has added 128, which carries into the upper byte; the lower gives it back.
        code.op(Op.XOR, VALUE, VALUE, Constant.SIGN_OF_LOWEST_BYTE);
      }
      Address row = Address.floats(SECOND_CURSOR, pixel * rowWords);
      code.storeIntegers(
          tile.arithmetic(),
          row,
          row.plus(Arithmetic.lowerBytesAt(tile.depth())),
          VALUE,
          BYTE_ORDER);
    }
    code.address(
        SECOND_CURSOR, Address.bytes(SECOND_CURSOR, bytes ? used : (long) used * Short.BYTES));
  }

  @Override
  protected void emitEnd() {
    code.acrossLanes(Op.ADD, SUMMARY, VALUE, 1, NarrowingTile.MAX_PIXELS);
    code.move(CURSOR, word(Role.OPERAND, Word.ADDRESS));
    code.storeFirst(Address.floats(CURSOR, 0), SUMMARY);
  }
}
