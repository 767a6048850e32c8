package dev.oarlock.ops.cpu.arm.internal;

import static dev.oarlock.ops.cpu.emit.generate.GeneralRegister.STACK;

import dev.oarlock.ops.cpu.emit.CallingConvention;
import dev.oarlock.ops.cpu.emit.generate.Address;
import dev.oarlock.ops.cpu.emit.generate.Constant;
import dev.oarlock.ops.cpu.emit.generate.Op;
import dev.oarlock.ops.cpu.emit.generate.VectorCode;
import dev.oarlock.ops.cpu.micro.Arithmetic;
import java.util.List;

/**
 * NEON's instructions. None takes an operand from memory, so the last register is kept for that.
 */
final class NeonAssembler extends Assembler implements VectorCode {
  static final int LANES = 4;
  static final int REGISTERS = 32;
  static final int ACCUMULATORS = 24;

  private static final int SCRATCH = REGISTERS - 1;
  private static final List<Integer> PRESERVED = CallingConvention.ARM.preservedVectors();

  @Override
  public int lanes() {
    return LANES;
  }

  @Override
  public int registers() {
    return SCRATCH;
  }

  @Override
  public int accumulators() {
    return ACCUMULATORS;
  }

  @Override
  public void enterFunction() {
    enterFrame(PRESERVED.size() * Long.BYTES);
    transferPreserved(Instruction.STR_D);
  }

  @Override
  public byte[] leaveFunction() {
    transferPreserved(Instruction.LDR_D);
    leaveFrame(PRESERVED.size() * Long.BYTES);
    return super.leaveFunction();
  }

  private void transferPreserved(Instruction instruction) {
    for (int at = 0; at < PRESERVED.size(); at++) {
      transfer(instruction, PRESERVED.get(at), new Address(STACK, at * Long.BYTES), Long.BYTES);
    }
  }

  @Override
  public void op(Op op, int target, int a, int b) {
    switch (op) {
      case SCALE_THEN_ADD -> {
        emit(Instruction.FMUL, target, target, a);
        emit(Instruction.FADD, target, target, b);
      }
      case SCALE_AND_ADD -> {
        copy(SCRATCH, b);
        emit(Instruction.FMLA, SCRATCH, target, a);
        copy(target, SCRATCH);
      }
      default -> emit(instruction(op), target, a, b);
    }
  }

  private static Instruction instruction(Op op) {
    return switch (op) {
      case ADD -> Instruction.FADD;
      case SUBTRACT -> Instruction.FSUB;
      case MULTIPLY -> Instruction.FMUL;
      case DIVIDE -> Instruction.FDIV;
      case MAX -> Instruction.FMAX;
      case MIN -> Instruction.FMIN;
      case MAX_NUMBER -> Instruction.FMAXNM;
      case MIN_NUMBER -> Instruction.FMINNM;
      case MAX_INTEGERS -> Instruction.SMAX;
      case MIN_INTEGERS -> Instruction.SMIN;
      case AND -> Instruction.AND;
      case XOR -> Instruction.EOR;
      case INTERLEAVE_LOWER -> Instruction.ZIP1;
      case INTERLEAVE_UPPER -> Instruction.ZIP2;
      case LOWER_PAIRS -> Instruction.ZIP1_PAIRS;
      case UPPER_PAIRS -> Instruction.ZIP2_PAIRS;
      case ADD_PRODUCT -> Instruction.FMLA;
      case SUBTRACT_PRODUCT -> Instruction.FMLS;
      case LOOK_UP, ADD_INTEGERS, PAIR_PRODUCTS, SCALE_AND_ADD, SCALE_THEN_ADD ->
          throw new IllegalArgumentException("NEON has no instruction for " + op);
    };
  }

  @Override
  public void op(Op op, int target, int a, Address b) {
    load(SCRATCH, b);
    op(op, target, a, SCRATCH);
  }

  /** FMLA overwrites its addend, so the sum goes to and fro between two registers. */
  @Override
  public void horner(List<Horner> polynomials, Constant... coefficients) {
    for (Horner polynomial : polynomials) {
      int sum = polynomial.sum();
      for (Constant coefficient : coefficients) {
        int next = sum == SCRATCH ? polynomial.sum() : SCRATCH;
        load(next, coefficient);
        emit(Instruction.FMLA, next, sum, polynomial.x());
        sum = next;
      }
      copy(polynomial.sum(), sum);
    }
  }

  @Override
  public void zero(int target) {
    emit(Instruction.MOVI_ZERO, target);
  }

  @Override
  public void copy(int target, int source) {
    if (target != source) {
      emit(Instruction.ORR, target, source, source);
    }
  }

  @Override
  public void shiftLeft(int target, int source, int bits) {
    emit(Instruction.SHL, target, source, bits);
  }

  @Override
  public void squareRoot(int target, int source) {
    emit(Instruction.FSQRT, target, source);
  }

  @Override
  public void toFloats(int integers) {
    emit(Instruction.SCVTF, integers, integers);
  }

  @Override
  public void swapLanes(int target, int source, int distance) {
    if (distance == 1) {
      emit(Instruction.REV64, target, source);
    } else {
      emit(Instruction.EXT_HALF, target, source, source);
    }
  }

  @Override
  public void load(int target, Address source) {
    transfer(Instruction.LDR_Q, target, source, LANES * Float.BYTES);
  }

  @Override
  public void load(int target, Address source, int used) {
    switch (used) {
      case 1 -> transfer(Instruction.LDR_S, target, source, Float.BYTES);
      case 2 -> transfer(Instruction.LDR_D, target, source, 2 * Float.BYTES);
      case 3 -> {
        load(target, source, 2);
        emit(Instruction.LD1_THIRD_LANE, target, pointerTo(source.plus(2)));
      }
      default -> load(target, source);
    }
  }

  @Override
  public void broadcast(int target, Address source) {
    emit(Instruction.LD1R, target, pointerTo(source));
  }

  @Override
  public void fill(int target, float value) {
    emit(Instruction.DUP, target, holding(Float.floatToRawIntBits(value)));
  }

  @Override
  public void store(Address target, int source) {
    transfer(Instruction.STR_Q, source, target, LANES * Float.BYTES);
  }

  @Override
  public void store(Address target, int source, int used, int spare) {
    switch (used) {
      case 1 -> storeFirst(target, source);
      case 2 -> transfer(Instruction.STR_D, source, target, 2 * Float.BYTES);
      case 3 -> {
        store(target, source, 2, spare);
        emit(Instruction.ST1_THIRD_LANE, source, pointerTo(target.plus(2)));
      }
      default -> store(target, source);
    }
  }

  @Override
  public void storeFirst(Address target, int source) {
    transfer(Instruction.STR_S, source, target, Float.BYTES);
  }

  @Override
  public void storeIntegers(
      Arithmetic form, Address target, Address lowerBytes, int source, int order) {
    requireBytes(form);
    emit(Instruction.TBL, source, source, order);
    storeFirst(target, source);
    emit(Instruction.ST1_SECOND_LANE, source, pointerTo(lowerBytes));
  }

  /** NEON multiplies no more 16-bit integers at once than floats. */
  static void requireBytes(Arithmetic form) {
    if (form != Arithmetic.INT8_X3) {
      throw new IllegalArgumentException("NEON has no tiles for " + form);
    }
  }

  @Override
  public void copyNarrow(Address target, Address source, int floats) {
    load(SCRATCH, source, floats);
    store(target, SCRATCH, floats, SCRATCH);
  }
}
