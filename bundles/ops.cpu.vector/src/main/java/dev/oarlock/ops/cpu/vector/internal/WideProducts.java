package dev.oarlock.ops.cpu.vector.internal;

import static dev.oarlock.ops.cpu.vector.internal.Lanes.COUNT;
import static dev.oarlock.ops.cpu.vector.internal.Lanes.all;
import static dev.oarlock.ops.cpu.vector.internal.Lanes.fma;
import static dev.oarlock.ops.cpu.vector.internal.Lanes.get;
import static dev.oarlock.ops.cpu.vector.internal.Lanes.load;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;

/** Products of four pixels with three or four blocks, for processors with 32 vector registers. */
final class WideProducts {
  private WideProducts() {}

  static void fourByThree(
      MemorySegment x,
      long p0,
      long step,
      int last,
      MemorySegment panel,
      long weights,
      int[] offsets,
      int depth,
      float[] sums,
      int at,
      int line) {
    long p1 = p0 + Math.min(1, last) * step,
        p2 = p0 + Math.min(2, last) * step,
        p3 = p0 + Math.min(3, last) * step;
    FloatVector a0 = all(0), a1 = a0, a2 = a0, a3 = a0, b0 = a0, b1 = a0, b2 = a0, b3 = a0;
    FloatVector c0 = a0, c1 = a0, c2 = a0, c3 = a0;
    for (int k = 0; k < depth; k++, weights += 3L * COUNT) {
      int offset = offsets[k];
      FloatVector x0 = all(get(x, p0 + offset)), x1 = all(get(x, p1 + offset));
      FloatVector x2 = all(get(x, p2 + offset)), x3 = all(get(x, p3 + offset));
      FloatVector weight = load(panel, weights);
      a0 = fma(x0, weight, a0);
      a1 = fma(x1, weight, a1);
      a2 = fma(x2, weight, a2);
      a3 = fma(x3, weight, a3);
      weight = load(panel, weights + COUNT);
      b0 = fma(x0, weight, b0);
      b1 = fma(x1, weight, b1);
      b2 = fma(x2, weight, b2);
      b3 = fma(x3, weight, b3);
      weight = load(panel, weights + 2L * COUNT);
      c0 = fma(x0, weight, c0);
      c1 = fma(x1, weight, c1);
      c2 = fma(x2, weight, c2);
      c3 = fma(x3, weight, c3);
    }
    keep(a0, a1, a2, a3, sums, at);
    keep(b0, b1, b2, b3, sums, at + line);
    keep(c0, c1, c2, c3, sums, at + 2 * line);
  }

  static void fourByFour(
      MemorySegment x,
      long p0,
      long step,
      int last,
      MemorySegment panel,
      long weights,
      int[] offsets,
      int depth,
      float[] sums,
      int at,
      int line) {
    long p1 = p0 + Math.min(1, last) * step,
        p2 = p0 + Math.min(2, last) * step,
        p3 = p0 + Math.min(3, last) * step;
    FloatVector a0 = all(0), a1 = a0, a2 = a0, a3 = a0, b0 = a0, b1 = a0, b2 = a0, b3 = a0;
    FloatVector c0 = a0, c1 = a0, c2 = a0, c3 = a0, d0 = a0, d1 = a0, d2 = a0, d3 = a0;
    for (int k = 0; k < depth; k++, weights += 4L * COUNT) {
      int offset = offsets[k];
      FloatVector x0 = all(get(x, p0 + offset)), x1 = all(get(x, p1 + offset));
      FloatVector x2 = all(get(x, p2 + offset)), x3 = all(get(x, p3 + offset));
      FloatVector weight = load(panel, weights);
      a0 = fma(x0, weight, a0);
      a1 = fma(x1, weight, a1);
      a2 = fma(x2, weight, a2);
      a3 = fma(x3, weight, a3);
      weight = load(panel, weights + COUNT);
      b0 = fma(x0, weight, b0);
      b1 = fma(x1, weight, b1);
      b2 = fma(x2, weight, b2);
      b3 = fma(x3, weight, b3);
      weight = load(panel, weights + 2L * COUNT);
      c0 = fma(x0, weight, c0);
      c1 = fma(x1, weight, c1);
      c2 = fma(x2, weight, c2);
      c3 = fma(x3, weight, c3);
      weight = load(panel, weights + 3L * COUNT);
      d0 = fma(x0, weight, d0);
      d1 = fma(x1, weight, d1);
      d2 = fma(x2, weight, d2);
      d3 = fma(x3, weight, d3);
    }
    keep(a0, a1, a2, a3, sums, at);
    keep(b0, b1, b2, b3, sums, at + line);
    keep(c0, c1, c2, c3, sums, at + 2 * line);
    keep(d0, d1, d2, d3, sums, at + 3 * line);
  }

  /** Pixels past a line's end land in the next line, which is written afterwards. */
  static void keep(
      FloatVector v0, FloatVector v1, FloatVector v2, FloatVector v3, float[] sums, int at) {
    v0.intoArray(sums, at);
    v1.intoArray(sums, at + COUNT);
    v2.intoArray(sums, at + 2 * COUNT);
    v3.intoArray(sums, at + 3 * COUNT);
  }
}
