package dev.oarlock.ops.cpu.vector.internal;

import static dev.oarlock.ops.cpu.vector.internal.Lanes.COUNT;
import static dev.oarlock.ops.cpu.vector.internal.Lanes.all;
import static dev.oarlock.ops.cpu.vector.internal.Lanes.atLeast;
import static dev.oarlock.ops.cpu.vector.internal.Lanes.atMost;
import static dev.oarlock.ops.cpu.vector.internal.Lanes.fma;
import static dev.oarlock.ops.cpu.vector.internal.Lanes.load;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;

/**
 * The functions that rest on e^x. Each pass is a method of its own, to stay small enough to compile
 * well.
 */
final class Exponentials {
  /** Within this bound e^x and its reciprocal are normal floats. */
  private static final float BOUND = 87;

  /** Adding it rounds to an integer, and leaves that plus the exponent's bias in the low bits. */
  private static final float ROUNDER = 1.5f * (1 << 23) + 127;

  private static final float LOG2_E = (float) (1 / Math.log(2));
  private static final float LN2_HIGH = 355f / 512;
  private static final float LN2_LOW = (float) (Math.log(2) - LN2_HIGH);

  private Exponentials() {}

  /** Writes e^(x * factor + term), with the exponent held above {@code least}. */
  static void exp(
      float[] x, float[] into, int from, int to, float factor, float term, float least) {
    exponents(x, into, from, to, factor, term, least);
    expInPlace(into, from, to);
  }

  private static void exponents(
      float[] x, float[] into, int from, int to, float factor, float term, float least) {
    for (int at = from; at < to; at += COUNT) {
      atMost(atLeast(fma(load(x, at), all(factor), all(term)), all(least)), all(BOUND))
          .intoArray(into, at);
    }
  }

  /** As 2^n e^r, with r within half of ln 2, and Taylor's series for e^r. */
  private static void expInPlace(float[] x, int from, int to) {
    for (int at = from; at < to; at += COUNT) {
      FloatVector value = load(x, at);
      FloatVector rounded = fma(value, all(LOG2_E), all(ROUNDER));
      FloatVector n = rounded.sub(all(ROUNDER));
      FloatVector r = fma(n, all(-LN2_LOW), fma(n, all(-LN2_HIGH), value));
      FloatVector series =
          fma(fma(fma(r, all(1f / 720), all(1f / 120)), r, all(1f / 24)), r, all(1f / 6));
      series = fma(fma(fma(series, r, all(0.5f)), r, all(1)), r, all(1));
      series
          .mul(rounded.reinterpretAsInts().lanewise(VectorOperators.LSHL, 23).reinterpretAsFloats())
          .intoArray(x, at);
    }
  }

  static void sigmoid(float[] x, float[] spare, int from, int to, boolean timesInput) {
    exp(x, spare, from, to, -1, 0, -BOUND);
    if (!timesInput) {
      Arrays.fill(x, from, to, 1);
    }
    divideByOnePlus(x, spare, from, to);
  }

  private static void divideByOnePlus(float[] x, float[] spare, int from, int to) {
    for (int at = from; at < to; at += COUNT) {
      atLeast(load(x, at), all(-BOUND)).div(load(spare, at).add(all(1))).intoArray(x, at);
    }
  }
}
