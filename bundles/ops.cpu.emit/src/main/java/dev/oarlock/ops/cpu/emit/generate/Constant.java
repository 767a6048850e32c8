package dev.oarlock.ops.cpu.emit.generate;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.oarlock.ops.cpu.micro.Arithmetic;
import dev.oarlock.ops.cpu.micro.Gelu;
import dev.oarlock.ops.cpu.micro.Grid;
import dev.oarlock.ops.cpu.micro.NarrowingTile;
import dev.oarlock.ops.cpu.micro.NormRangeTile;
import dev.oarlock.ops.cpu.micro.RowTile;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** The numbers that emitted code reads, each as a whole vector of one table. */
public enum Constant {
  ZERO(0),
  HALF(0.5),
  ONE(1),
  TWO(2),
  FOUR(4),
  FIVE(5),
  EIGHT(8),
  SIXTH(1.0 / 6),
  LOWEST(-Float.MAX_VALUE),

  /** Within these bounds e^x and its reciprocal are normal floats. */
  EXP_LOW(-87),
  EXP_HIGH(87),
  LEAST_EXPONENT(RowTile.LEAST_EXPONENT),
  HIGHEST(Float.MAX_VALUE),
  /** A mask of bits, and no number. */
  ALL_BUT_SIGN(0),
  SIGN_OF_LOWEST_BYTE(0),
  /**
   * Orders of bytes, which bring each lane's 16-bit integer to the front: whole, or byte by byte.
   */
  LOWER_HALVES_FIRST(0),
  UPPER_THEN_LOWER_BYTES(0),
  LEAST_SIZE(NarrowingTile.LEAST_SIZE),
  LARGEST_OF_BYTES(Arithmetic.LARGEST_OF_BYTES),
  BYTE_RANGE(256),
  LEAST_SQUARE(NormRangeTile.LEAST_SQUARE),
  PIXEL_NORM(Arithmetic.PIXEL_NORM),
  MINUS_INFINITY(Double.NEGATIVE_INFINITY),
  /** Each lane holds its own number. */
  LANE_NUMBERS(0),
  LOG2_E(1 / Math.log(2)),
  /** Adding it rounds to an integer, and leaves that plus the exponent's bias in the low bits. */
  EXP_ROUNDER(1.5 * (1 << 23) + 127),
  /** The logarithm of 2 in two parts, the first so short that its multiples are exact. */
  LN2_HIGH(355.0 / 512),
  LN2_LOW(Math.log(2) - 355.0 / 512),
  /** Taylor's coefficients. */
  EXP_6(1.0 / 720),
  EXP_5(1.0 / 120),
  EXP_4(1.0 / 24),

  GELU_0(Gelu.P0),
  GELU_1(Gelu.P1),
  GELU_2(Gelu.P2),
  GELU_3(Gelu.P3),
  GELU_4(Gelu.P4),
  GELU_5(Gelu.P5),
  GELU_6(Gelu.P6),
  GELU_7(Gelu.P7),
  GELU_8(Gelu.P8),
  GELU_LARGEST_SIZE(Gelu.LARGEST_SIZE),

  /** The coefficients of {@link NormalTail}, with one piece in each lane. */
  PIECES_0(0),
  PIECES_1(0),
  PIECES_2(0),
  PIECES_3(0),
  PIECES_4(0),
  PIECES_PER_UNIT(1 / NormalTail.WIDTH),
  LAST_PIECE((NormalTail.PIECES - 1) * NormalTail.WIDTH),
  /** Adding it rounds to an integer, and leaves that in the low bits. */
  ROUNDER(1.5 * (1 << 23)),
  BYTES_ROUNDER(1.5 * (1 << 23) + 128),

  /** Read across the border between these two, for a mask of the first few lanes. */
  MASK_ON(-1),
  MASK_OFF(0);

  private final float value;

  Constant(double value) {
    this.value = (float) value;
  }

  /** In floats from the table's start. */
  @SuppressWarnings("EnumOrdinal") // The order is the layout.
  int position(int lanes) {
    return ordinal() * lanes;
  }

  static MemorySegment table(int lanes, Arena arena) {
    float[] table = new float[values().length * lanes];
    for (Constant constant : values()) {
      Arrays.fill(
          table, constant.position(lanes), constant.position(lanes) + lanes, constant.value);
    }
    for (int lane = 0; lane < lanes; lane++) {
      table[LANE_NUMBERS.position(lanes) + lane] = lane;
      double[] coefficients = NormalTail.coefficients(lane);
      for (int power = 0; power < coefficients.length; power++) {
        table[PIECES_0.position(lanes) + power * lanes + lane] = (float) coefficients[power];
      }
    }
    MemorySegment memory =
        arena.allocate(Grid.bytes(table.length), 64).copyFrom(MemorySegment.ofArray(table));
    for (int lane = 0; lane < lanes; lane++) {
      memory.setAtIndex(JAVA_INT, ALL_BUT_SIGN.position(lanes) + lane, Integer.MAX_VALUE);
      memory.setAtIndex(JAVA_INT, SIGN_OF_LOWEST_BYTE.position(lanes) + lane, 0x80);
      // Two lanes' halves fill one; only an index's lowest bits count.
      int lowerHalves = 0x05040100 + lane % 8 * 0x08080808;
      memory.setAtIndex(JAVA_INT, LOWER_HALVES_FIRST.position(lanes) + lane, lowerHalves);
      int quarter = lanes / 4;
      int fourBytes = 0x0c080400 + lane % quarter * 0x10101010 + (lane < quarter ? 0x01010101 : 0);
      memory.setAtIndex(JAVA_INT, UPPER_THEN_LOWER_BYTES.position(lanes) + lane, fourBytes);
    }
    return memory;
  }
}
