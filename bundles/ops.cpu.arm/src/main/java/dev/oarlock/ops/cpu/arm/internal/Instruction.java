package dev.oarlock.ops.cpu.arm.internal;

import java.util.List;
import java.util.Objects;

/** The A64 instructions that are used: the fixed bits of each, and where its operands go. */
@SuppressWarnings("ImmutableEnumChecker") // The list is.
enum Instruction {
  ADD_IMMEDIATE(0x91000000, Field.D, Field.N, Field.IMMEDIATE_12, Field.TIMES_4096),
  SUB_IMMEDIATE(0xd1000000, Field.D, Field.N, Field.IMMEDIATE_12, Field.TIMES_4096),
  /** The extended form, in which register 31 is the stack pointer. */
  ADD(0x8b206000, Field.D, Field.N, Field.M),
  MOVZ(0xd2800000, Field.D, Field.IMMEDIATE_16),
  /** Into bits 16 to 31. */
  MOVK(0xf2a00000, Field.D, Field.IMMEDIATE_16),
  CBZ(0xb4000000, Field.D, Field.DISTANCE),
  CBNZ(0xb5000000, Field.D, Field.DISTANCE),
  RET(0xd65f03c0),

  DC_CVAU(0xd50b7b20, Field.D),
  IC_IVAU(0xd50b7520, Field.D),
  DSB_ISH(0xd5033b9f),
  ISB(0xd5033fdf),

  // The immediate counts the size of what is moved.
  LDR_X(0xf9400000, Field.D, Field.N, Field.IMMEDIATE_12),
  LDR_S(0xbd400000, Field.D, Field.N, Field.IMMEDIATE_12),
  LDR_D(0xfd400000, Field.D, Field.N, Field.IMMEDIATE_12),
  LDR_Q(0x3dc00000, Field.D, Field.N, Field.IMMEDIATE_12),
  STR_X(0xf9000000, Field.D, Field.N, Field.IMMEDIATE_12),
  STR_S(0xbd000000, Field.D, Field.N, Field.IMMEDIATE_12),
  STR_D(0xfd000000, Field.D, Field.N, Field.IMMEDIATE_12),
  STR_Q(0x3d800000, Field.D, Field.N, Field.IMMEDIATE_12),
  PRFM_L1(0xf9800000, Field.N, Field.IMMEDIATE_12),
  PRFM_L2(0xf9800002, Field.N, Field.IMMEDIATE_12),
  LD1R(0x4d40c800, Field.D, Field.N),
  LD1_THIRD_LANE(0x4d408000, Field.D, Field.N),
  ST1_SECOND_LANE(0x0d009000, Field.D, Field.N),
  ST1_THIRD_LANE(0x4d008000, Field.D, Field.N),

  FADD(0x4e20d400, Field.D, Field.N, Field.M),
  FSUB(0x4ea0d400, Field.D, Field.N, Field.M),
  FMUL(0x6e20dc00, Field.D, Field.N, Field.M),
  FDIV(0x6e20fc00, Field.D, Field.N, Field.M),
  FMAX(0x4e20f400, Field.D, Field.N, Field.M),
  FMIN(0x4ea0f400, Field.D, Field.N, Field.M),
  FMAXNM(0x4e20c400, Field.D, Field.N, Field.M),
  FMINNM(0x4ea0c400, Field.D, Field.N, Field.M),
  FMLA(0x4e20cc00, Field.D, Field.N, Field.M),
  FMLS(0x4ea0cc00, Field.D, Field.N, Field.M),
  FMLA_BY_LANE(0x4f801000, Field.D, Field.N, Field.M, Field.LANE),
  FSQRT(0x6ea1f800, Field.D, Field.N),
  SCVTF(0x4e21d800, Field.D, Field.N),

  SDOT_BY_LANE(0x4f80e000, Field.D, Field.N, Field.M, Field.LANE),
  SMMLA(0x4e80a400, Field.D, Field.N, Field.M),
  SMAX(0x4ea06400, Field.D, Field.N, Field.M),
  SMIN(0x4ea06c00, Field.D, Field.N, Field.M),
  AND(0x4e201c00, Field.D, Field.N, Field.M),
  EOR(0x6e201c00, Field.D, Field.N, Field.M),
  ORR(0x4ea01c00, Field.D, Field.N, Field.M),
  SHL(0x4f205400, Field.D, Field.N, Field.M),
  MOVI_ZERO(0x6f00e400, Field.D),
  DUP(0x4e040c00, Field.D, Field.N),

  ZIP1(0x4e803800, Field.D, Field.N, Field.M),
  ZIP2(0x4e807800, Field.D, Field.N, Field.M),
  ZIP1_PAIRS(0x4ec03800, Field.D, Field.N, Field.M),
  ZIP2_PAIRS(0x4ec07800, Field.D, Field.N, Field.M),
  REV64(0x4ea00800, Field.D, Field.N),
  /** The upper half of one vector, then the lower half of another. */
  EXT_HALF(0x6e004000, Field.D, Field.N, Field.M),
  TBL(0x4e000000, Field.D, Field.N, Field.M);

  /** The place of an operand, and the values that fit it. */
  enum Field {
    D(0, 0, 32),
    N(5, 0, 32),
    M(16, 0, 32),
    IMMEDIATE_12(10, 0, 1 << 12),
    TIMES_4096(22, 0, 2),
    IMMEDIATE_16(5, 0, 1 << 16),
    /** In instructions, from the branch. */
    DISTANCE(5, -(1 << 18), 1 << 19),
    /** Its lower bit lies here, and its upper one in bit 11. */
    LANE(21, 0, 4);

    private final int shift;
    final int least;
    final int values;

    Field(int shift, int least, int values) {
      this.shift = shift;
      this.least = least;
      this.values = values;
    }

    private int place(int operand) {
      Objects.checkIndex((long) operand - least, values);
      return this == LANE
          ? (operand & 1) << shift | (operand >> 1) << 11
          : (operand & (values - 1)) << shift;
    }
  }

  private final int bits;
  final List<Field> fields;

  Instruction(int bits, Field... fields) {
    this.bits = bits;
    this.fields = List.of(fields);
  }

  /** Throws if an operand does not fit, which would else make another instruction of it. */
  int encode(int... operands) {
    if (operands.length != fields.size()) {
      throw new IllegalArgumentException(this + " takes " + fields);
    }
    int word = bits;
    for (int at = 0; at < operands.length; at++) {
      word |= fields.get(at).place(operands[at]);
    }
    return word;
  }
}
