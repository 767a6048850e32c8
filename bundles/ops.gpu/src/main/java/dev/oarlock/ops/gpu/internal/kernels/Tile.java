package dev.oarlock.ops.gpu.internal.kernels;

import java.util.List;

/**
 * The sums that one block of threads computes, and the depth of its slices. Each arithmetic has a
 * function for each tile.
 *
 * @param resident how many such blocks fit into a multiprocessor
 */
record Tile(int resident, int threads, int rows, int columns, int depth) {
  static final List<Tile> ALL =
      List.of(
          new Tile(2, 256, 128, 128, 16),
          new Tile(3, 128, 64, 128, 16),
          new Tile(2, 256, 64, 64, 32),
          new Tile(4, 128, 32, 128, 16),
          new Tile(2, 256, 32, 32, 64),
          new Tile(5, 128, 16, 128, 16));

  String function(Arithmetic arithmetic) {
    return arithmetic.prefix() + "_" + rows + "x" + columns + "x" + depth;
  }

  int quads() {
    return depth / Structs.QUAD;
  }
}
