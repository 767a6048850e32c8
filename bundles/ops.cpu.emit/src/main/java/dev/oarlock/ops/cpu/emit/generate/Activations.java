package dev.oarlock.ops.cpu.emit.generate;

import dev.oarlock.ops.epilogue.Stage;
import java.util.List;

/** The stages of an epilogue, on values in registers. It owns the last few registers. */
final class Activations {
  /** How many it needs. */
  static final int REGISTERS = 4;

  private static final int MANTISSA_BITS = 23;

  private final VectorCode code;
  private final int a;
  private final int b;
  private final int c;
  private final int d;

  /** Where the registers begin that hold nothing of a tile's. */
  private final int firstSpare;

  Activations(VectorCode code, int spareRegisters) {
    this.code = code;
    firstSpare = code.registers() - spareRegisters;
    a = code.registers() - 1;
    b = a - 1;
    c = a - 2;
    d = a - 3;
  }

  void combine(Stage stage, int x, Address operand, int usedLanes) {
    Op op = stage == Stage.ADD || stage == Stage.ADD_FIXED ? Op.ADD : Op.MULTIPLY;
    if (usedLanes == code.lanes()) {
      code.op(op, x, x, operand);
    } else {
      code.load(a, operand, usedLanes);
      code.op(op, x, x, a);
    }
  }

  /** Applies a stage to consecutive registers. */
  void apply(Stage stage, int first, int count, Address firstParameter, Address secondParameter) {
    if (stage == Stage.GELU && code.lanes() < NormalTail.PIECES) {
      gelu(first, count);
      return;
    }
    if (stage.parameters() > 0) {
      code.load(a, firstParameter);
    }
    if (stage.parameters() > 1) {
      code.load(b, secondParameter);
    } else if (stage == Stage.RELU || stage == Stage.PRELU || stage == Stage.HARDSWISH) {
      code.zero(b);
    }
    if (stage == Stage.HARDSWISH) {
      code.load(a, Constant.SIXTH);
      code.load(d, Constant.ONE);
    }
    for (int x = first; x < first + count; x++) {
      switch (stage) {
        case BIAS -> code.op(Op.ADD, x, x, a);
        case AFFINE -> code.op(Op.SCALE_THEN_ADD, x, a, b);
        case RELU -> code.op(Op.MAX_NUMBER, x, x, b);
        case CLAMP -> clamp(x);
        case PRELU -> prelu(x);
        case HARDSWISH -> hardswish(x);
        case SIGMOID, SWISH -> sigmoid(x, stage == Stage.SWISH);
        case GELU -> geluByPieces(x);
        case ADD, MULTIPLY, ADD_FIXED, MULTIPLY_FIXED ->
            throw new IllegalArgumentException(stage + " needs an operand");
      }
    }
  }

  private void clamp(int x) {
    code.op(Op.MAX, x, a, x);
    code.op(Op.MIN, x, b, x);
  }

  private void prelu(int x) {
    code.op(Op.MIN, c, b, x);
    code.op(Op.MAX, x, b, x);
    code.op(Op.ADD_PRODUCT, x, c, a);
  }

  private void hardswish(int x) {
    code.load(c, Constant.HALF);
    code.op(Op.ADD_PRODUCT, c, x, a);
    code.op(Op.MAX_NUMBER, c, c, b);
    code.op(Op.MIN, c, c, d);
    code.op(Op.MULTIPLY, x, x, c);
  }

  private void sigmoid(int x, boolean timesInput) {
    code.zero(a);
    code.op(Op.SUBTRACT, a, a, x);
    exp();
    code.op(Op.ADD, a, a, Constant.ONE);
    if (timesInput) {
      // The divisor has stopped growing there, and so must the dividend.
      code.load(b, Constant.EXP_LOW);
      code.op(Op.MAX, x, b, x);
    } else {
      code.load(x, Constant.ONE);
    }
    code.op(Op.DIVIDE, x, x, a);
  }

  private void gelu(int first, int count) {
    int atOnce = (code.registers() - firstSpare) / 2;
    for (int done = 0; done < count; done += atOnce) {
      new GeluByPower(code, first + done, Math.min(atOnce, count - done), firstSpare).emit();
    }
  }

  /** Faster still, where a vector is wide enough to be a table. */
  private void geluByPieces(int x) {
    code.op(Op.AND, a, x, Constant.ALL_BUT_SIGN);
    code.op(Op.MIN_NUMBER, a, a, Constant.LAST_PIECE);
    code.load(b, Constant.ROUNDER);
    code.op(Op.ADD_PRODUCT, b, a, Constant.PIECES_PER_UNIT);
    code.op(Op.LOOK_UP, c, b, Constant.PIECES_4);
    for (Constant next :
        List.of(Constant.PIECES_3, Constant.PIECES_2, Constant.PIECES_1, Constant.PIECES_0)) {
      code.op(Op.LOOK_UP, d, b, next);
      code.op(Op.SCALE_AND_ADD, c, a, d);
    }
    code.zero(d);
    code.op(Op.MAX, x, d, x);
    code.op(Op.SUBTRACT_PRODUCT, x, a, c);
  }

  /** Gives 0 at no input, since Paddle's softmax does not. */
  void exp(int x) {
    code.load(a, Constant.LEAST_EXPONENT);
    code.op(Op.MAX, a, a, x);
    expWithinBounds();
    code.copy(x, a);
  }

  /** a = e^a, as 2^n e^r with r within half of ln 2. Overwrites b and c. */
  private void exp() {
    code.load(b, Constant.EXP_LOW);
    code.op(Op.MAX, a, b, a);
    code.load(b, Constant.EXP_HIGH);
    code.op(Op.MIN, a, b, a);
    expWithinBounds();
  }

  private void expWithinBounds() {
    code.load(b, Constant.EXP_ROUNDER);
    code.op(Op.ADD_PRODUCT, b, a, Constant.LOG2_E);
    code.op(Op.SUBTRACT, c, b, Constant.EXP_ROUNDER);
    code.op(Op.SUBTRACT_PRODUCT, a, c, Constant.LN2_HIGH);
    code.op(Op.SUBTRACT_PRODUCT, a, c, Constant.LN2_LOW);
    code.shiftLeft(b, b, MANTISSA_BITS);
    code.load(c, Constant.EXP_6);
    code.horner(
        List.of(new VectorCode.Horner(c, a)),
        Constant.EXP_5,
        Constant.EXP_4,
        Constant.SIXTH,
        Constant.HALF,
        Constant.ONE,
        Constant.ONE);
    code.op(Op.MULTIPLY, a, c, b);
  }
}
