package dev.oarlock.ops.cpu.vector.internal;

import static dev.oarlock.ops.cpu.vector.internal.Lanes.COUNT;
import static dev.oarlock.ops.cpu.vector.internal.Lanes.all;
import static dev.oarlock.ops.cpu.vector.internal.Lanes.atLeast;
import static dev.oarlock.ops.cpu.vector.internal.Lanes.atMost;
import static dev.oarlock.ops.cpu.vector.internal.Lanes.fma;
import static dev.oarlock.ops.cpu.vector.internal.Lanes.load;

import dev.oarlock.ops.cpu.micro.Gelu;
import dev.oarlock.ops.epilogue.Stage;
import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;

/** The stages of an epilogue, each a short loop over a stretch of an array. */
final class Stages {
  private Stages() {}

  /** The first buffer holds the values; the second the operand, if the stage reads one. */
  static void apply(
      Stage stage, float[][] buffers, int from, int to, MemorySegment parameters, long at) {
    float[] x = buffers[0];
    switch (stage) {
      case BIAS -> bias(x, from, to, parameters, at);
      case AFFINE -> affine(x, from, to, parameters, at);
      case RELU -> relu(x, from, to);
      case CLAMP -> clamp(x, from, to, parameters, at);
      case PRELU -> prelu(x, from, to, parameters, at);
      case HARDSWISH -> hardswish(x, from, to);
      case SIGMOID, SWISH -> Exponentials.sigmoid(x, buffers[2], from, to, stage == Stage.SWISH);
      case GELU -> {
        geluRoot(x, buffers[2], from, to);
        gelu(x, buffers[2], from, to);
      }
      case ADD, ADD_FIXED -> add(x, buffers[1], from, to);
      case MULTIPLY, MULTIPLY_FIXED -> multiply(x, buffers[1], from, to);
    }
  }

  private static void bias(float[] x, int from, int to, MemorySegment parameters, long position) {
    FloatVector term = load(parameters, position);
    for (int at = from; at < to; at += COUNT) {
      load(x, at).add(term).intoArray(x, at);
    }
  }

  private static void affine(float[] x, int from, int to, MemorySegment parameters, long position) {
    FloatVector factor = load(parameters, position), term = load(parameters, position + COUNT);
    for (int at = from; at < to; at += COUNT) {
      fma(load(x, at), factor, term).intoArray(x, at);
    }
  }

  private static void relu(float[] x, int from, int to) {
    for (int at = from; at < to; at += COUNT) {
      atLeast(all(0), load(x, at)).intoArray(x, at);
    }
  }

  private static void clamp(float[] x, int from, int to, MemorySegment parameters, long position) {
    FloatVector low = load(parameters, position), high = load(parameters, position + COUNT);
    for (int at = from; at < to; at += COUNT) {
      atMost(atLeast(load(x, at), low), high).intoArray(x, at);
    }
  }

  private static void prelu(float[] x, int from, int to, MemorySegment parameters, long position) {
    FloatVector slope = load(parameters, position);
    for (int at = from; at < to; at += COUNT) {
      FloatVector value = load(x, at);
      value.blend(value.mul(slope), value.lt(all(0))).intoArray(x, at);
    }
  }

  private static void hardswish(float[] x, int from, int to) {
    for (int at = from; at < to; at += COUNT) {
      FloatVector value = load(x, at);
      value
          .mul(atMost(atLeast(fma(value, all(1f / 6), all(0.5f)), all(0)), all(1)))
          .intoArray(x, at);
    }
  }

  /** The first of GELU's two passes, which as one would be too large to compile well. */
  private static void geluRoot(float[] x, float[] into, int from, int to) {
    for (int at = from; at < to; at += COUNT) {
      FloatVector size = atMost(load(x, at).abs(), all(Gelu.LARGEST_SIZE));
      FloatVector p = fma(fma(size, all(Gelu.P8), all(Gelu.P7)), size, all(Gelu.P6));
      p = fma(fma(fma(p, size, all(Gelu.P5)), size, all(Gelu.P4)), size, all(Gelu.P3));
      p = fma(fma(fma(p, size, all(Gelu.P2)), size, all(Gelu.P1)), size, all(Gelu.P0));
      p.intoArray(into, at);
    }
  }

  private static void gelu(float[] x, float[] roots, int from, int to) {
    for (int at = from; at < to; at += COUNT) {
      FloatVector value = load(x, at), root = load(roots, at), square = root.mul(root);
      FloatVector size = atMost(value.abs(), all(Gelu.LARGEST_SIZE));
      fma(size.neg(), square.mul(square), atLeast(value, all(0))).intoArray(x, at);
    }
  }

  private static void add(float[] x, float[] y, int from, int to) {
    for (int at = from; at < to; at += COUNT) {
      load(x, at).add(load(y, at)).intoArray(x, at);
    }
  }

  private static void multiply(float[] x, float[] y, int from, int to) {
    for (int at = from; at < to; at += COUNT) {
      load(x, at).mul(load(y, at)).intoArray(x, at);
    }
  }
}
