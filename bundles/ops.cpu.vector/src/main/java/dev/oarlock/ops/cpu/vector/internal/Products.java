package dev.oarlock.ops.cpu.vector.internal;

import static dev.oarlock.ops.cpu.vector.internal.Lanes.COUNT;
import static dev.oarlock.ops.cpu.vector.internal.Lanes.all;
import static dev.oarlock.ops.cpu.vector.internal.Lanes.fma;
import static dev.oarlock.ops.cpu.vector.internal.Lanes.get;
import static dev.oarlock.ops.cpu.vector.internal.Lanes.load;

import dev.oarlock.ops.cpu.micro.Job;
import dev.oarlock.ops.cpu.micro.Tile;
import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;

/**
 * Products, eight sums at a time: with more the compiler spills them where there are 16 registers.
 * A group that lacks pixels computes the last one again.
 */
final class Products {
  private Products() {}

  private static int depth(Tile.Product tile, Job job) {
    return job.outerTaps * job.innerTaps * (job.depthBlocks * COUNT + tile.tailDepth());
  }

  /**
   * Where a pixel's value is at each step of the depth, which makes one loop of three short ones.
   */
  static int[] offsets(Tile.Product tile, Job job) {
    int[] offsets = Buffers.offsets(depth(tile, job));
    int at = 0;
    for (int outer = 0; outer < job.outerTaps; outer++) {
      for (int inner = 0; inner < job.innerTaps; inner++) {
        for (int block = 0; block <= job.depthBlocks; block++) {
          int start =
              (int)
                  (outer * job.outerStride
                      + inner * job.innerStride
                      + block * job.input.innerStride);
          for (int lane = 0, lanes = block < job.depthBlocks ? COUNT : tile.tailDepth();
              lane < lanes;
              lane++) {
            offsets[at++] = start + lane;
          }
        }
      }
    }
    return offsets;
  }

  static void compute(
      Tile.Product tile, Job job, long input, long weights, int[] offsets, float[] sums) {
    int pixels = tile.pixels();
    int depth = depth(tile, job);
    long step = tile.inputStep();
    int group = tile.blocks() == 1 ? 8 : 4;
    // From the end: what a short last group writes past its line, the others then overwrite.
    for (int pixel = (pixels - 1) / group * group; pixel >= 0; pixel -= group) {
      if (tile.blocks() == 4) {
        WideProducts.fourByFour(
            job.input.memory,
            input + pixel * step,
            step,
            pixels - 1 - pixel,
            job.weights.memory,
            weights,
            offsets,
            depth,
            sums,
            pixel * COUNT,
            pixels * COUNT);
      } else if (tile.blocks() == 3) {
        WideProducts.fourByThree(
            job.input.memory,
            input + pixel * step,
            step,
            pixels - 1 - pixel,
            job.weights.memory,
            weights,
            offsets,
            depth,
            sums,
            pixel * COUNT,
            pixels * COUNT);
      } else if (tile.blocks() == 2) {
        fourByTwo(
            job.input.memory,
            input + pixel * step,
            step,
            pixels - 1 - pixel,
            job.weights.memory,
            weights,
            offsets,
            depth,
            sums,
            pixel * COUNT,
            pixels * COUNT);
      } else {
        eightByOne(
            job.input.memory,
            input + pixel * step,
            step,
            pixels - 1 - pixel,
            job.weights.memory,
            weights,
            offsets,
            depth,
            sums,
            pixel * COUNT);
      }
    }
  }

  private static void fourByTwo(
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
    for (int k = 0; k < depth; k++, weights += 2L * COUNT) {
      FloatVector left = load(panel, weights), right = load(panel, weights + COUNT);
      int offset = offsets[k];
      FloatVector value = all(get(x, p0 + offset));
      a0 = fma(value, left, a0);
      b0 = fma(value, right, b0);
      value = all(get(x, p1 + offset));
      a1 = fma(value, left, a1);
      b1 = fma(value, right, b1);
      value = all(get(x, p2 + offset));
      a2 = fma(value, left, a2);
      b2 = fma(value, right, b2);
      value = all(get(x, p3 + offset));
      a3 = fma(value, left, a3);
      b3 = fma(value, right, b3);
    }
    WideProducts.keep(a0, a1, a2, a3, sums, at);
    WideProducts.keep(b0, b1, b2, b3, sums, at + line);
  }

  private static void eightByOne(
      MemorySegment x,
      long p0,
      long step,
      int last,
      MemorySegment panel,
      long weights,
      int[] offsets,
      int depth,
      float[] sums,
      int at) {
    long end = p0 + last * step;
    long p1 = Math.min(p0 + step, end),
        p2 = Math.min(p1 + step, end),
        p3 = Math.min(p2 + step, end),
        p4 = Math.min(p3 + step, end);
    long p5 = Math.min(p4 + step, end),
        p6 = Math.min(p5 + step, end),
        p7 = Math.min(p6 + step, end);
    FloatVector a0 = all(0), a1 = a0, a2 = a0, a3 = a0, a4 = a0, a5 = a0, a6 = a0, a7 = a0;
    for (int k = 0; k < depth; k++, weights += COUNT) {
      FloatVector weight = load(panel, weights);
      int offset = offsets[k];
      a0 = fma(all(get(x, p0 + offset)), weight, a0);
      a1 = fma(all(get(x, p1 + offset)), weight, a1);
      a2 = fma(all(get(x, p2 + offset)), weight, a2);
      a3 = fma(all(get(x, p3 + offset)), weight, a3);
      a4 = fma(all(get(x, p4 + offset)), weight, a4);
      a5 = fma(all(get(x, p5 + offset)), weight, a5);
      a6 = fma(all(get(x, p6 + offset)), weight, a6);
      a7 = fma(all(get(x, p7 + offset)), weight, a7);
    }
    a0.intoArray(sums, at);
    a1.intoArray(sums, at + COUNT);
    a2.intoArray(sums, at + 2 * COUNT);
    a3.intoArray(sums, at + 3 * COUNT);
    a4.intoArray(sums, at + 4 * COUNT);
    a5.intoArray(sums, at + 5 * COUNT);
    a6.intoArray(sums, at + 6 * COUNT);
    a7.intoArray(sums, at + 7 * COUNT);
  }
}
