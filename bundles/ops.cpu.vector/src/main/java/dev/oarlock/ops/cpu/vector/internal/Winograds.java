package dev.oarlock.ops.cpu.vector.internal;

import static dev.oarlock.ops.cpu.micro.Winograd.PATCH;
import static dev.oarlock.ops.cpu.micro.Winograd.POINTS;
import static dev.oarlock.ops.cpu.vector.internal.Lanes.COUNT;
import static dev.oarlock.ops.cpu.vector.internal.Lanes.all;
import static dev.oarlock.ops.cpu.vector.internal.Lanes.fma;
import static dev.oarlock.ops.cpu.vector.internal.Lanes.load;

import dev.oarlock.ops.cpu.micro.Grid;
import dev.oarlock.ops.cpu.micro.Tile;
import java.util.Arrays;
import jdk.incubator.vector.FloatVector;

/** Winograd's transforms, each down the columns and then along the rows. */
final class Winograds {
  private static final int ROW = PATCH * COUNT;

  private Winograds() {}

  static void forward(Tile.WinogradInput tile, Grid grid, long input, float[] patch) {
    if (tile.rows() * tile.columns() < POINTS) {
      Arrays.fill(patch, 0, POINTS * COUNT, 0);
    }
    for (int row = 0; row < tile.rows(); row++) {
      Lanes.read(
          grid.memory,
          input + row * grid.innerStride,
          COUNT,
          tile.columns(),
          COUNT,
          patch,
          (tile.top() + row) * ROW + tile.left() * COUNT);
    }
    for (int column = 0; column < PATCH; column++) {
      spread(patch, column * COUNT, ROW);
    }
    for (int row = 0; row < PATCH; row++) {
      spread(patch, row * ROW, COUNT);
    }
  }

  private static void spread(float[] v, int at, int step) {
    FloatVector d1 = load(v, at + step),
        d2 = load(v, at + 2 * step),
        d3 = load(v, at + 3 * step),
        d4 = load(v, at + 4 * step);
    FloatVector even = fma(d2, all(-4), d4), odd = fma(d1, all(-4), d3);
    FloatVector farEven = d4.sub(d2), farOdd = d3.sub(d1);
    fma(load(v, at).sub(d2), all(4), farEven).intoArray(v, at);
    even.add(odd).intoArray(v, at + step);
    even.sub(odd).intoArray(v, at + 2 * step);
    fma(farOdd, all(2), farEven).intoArray(v, at + 3 * step);
    fma(farOdd, all(-2), farEven).intoArray(v, at + 4 * step);
    fma(farOdd, all(-4), load(v, at + 5 * step).sub(d3)).intoArray(v, at + 5 * step);
  }

  static void backward(Tile.WinogradOutput tile, Grid grid, long input, float[] points) {
    Lanes.read(grid.memory, input, grid.innerStride, POINTS, COUNT, points, 0);
    for (int column = 0; column < PATCH; column++) {
      gather(points, column * COUNT, ROW, column * COUNT);
    }
    // Each line lands at or before its row, on values that have been used.
    for (int row = 0; row < tile.lines(); row++) {
      gather(points, row * ROW, COUNT, row * tile.pixels() * COUNT);
    }
  }

  /** Six values become four. */
  private static void gather(float[] v, int at, int step, int to) {
    FloatVector m1 = load(v, at + step),
        m2 = load(v, at + 2 * step),
        m3 = load(v, at + 3 * step),
        m4 = load(v, at + 4 * step);
    FloatVector nearSum = m1.add(m2),
        nearDifference = m1.sub(m2),
        farSum = m3.add(m4),
        farDifference = m3.sub(m4);
    FloatVector last = nearDifference.add(load(v, at + 5 * step));
    load(v, at).add(nearSum).add(farSum).intoArray(v, to);
    fma(farDifference, all(2), nearDifference).intoArray(v, to + step);
    fma(farSum, all(4), nearSum).intoArray(v, to + 2 * step);
    fma(farDifference, all(8), last).intoArray(v, to + 3 * step);
  }
}
