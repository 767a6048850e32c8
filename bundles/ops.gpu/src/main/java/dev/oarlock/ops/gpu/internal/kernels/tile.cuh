#pragma once
#include "layout.cuh"

// Filled by Tiling.java. Each of the `splits` takes so many quads of the depth, and writes sums of its own.
struct Tiling {
  Divisor row_tiles, column_tiles, splits;
  int split_quads, sums;
};

// A block computes ROWS x COLUMNS sums, in slices of DEPTH. Each warp takes WARP_ROWS x WARP_COLUMNS of
// them, and where that leaves warps over, one of PARTS of each slice.
template <int THREADS_, int ROWS_, int COLUMNS_, int DEPTH_, int WARP_ROWS_, int WARP_COLUMNS_>
struct Tile {
  static constexpr int THREADS = THREADS_, ROWS = ROWS_, COLUMNS = COLUMNS_, DEPTH = DEPTH_, QUADS = DEPTH / 4;
  static constexpr int WARP_ROWS = WARP_ROWS_, WARP_COLUMNS = WARP_COLUMNS_;
  static constexpr int DOWN = ROWS / WARP_ROWS, ACROSS = COLUMNS / WARP_COLUMNS;
  static constexpr int PARTS = THREADS / 32 / DOWN / ACROSS, PART_QUADS = QUADS / PARTS;
  static constexpr int SLICE = (ROWS + COLUMNS) * DEPTH;

  __device__ static int warp_column() { return threadIdx.x / 32 % ACROSS * WARP_COLUMNS; }
  __device__ static int warp_row() { return threadIdx.x / 32 / ACROSS % DOWN * 16; }
  __device__ static int part() { return PARTS > 1 ? threadIdx.x / 32 / ACROSS / DOWN : 0; }

  // A thread's sums lie as tensor cores give them: two rows of every 16 that its warp has, and two adjacent
  // columns of every 8. The warps take turns at the rows.
  using Sums = float[WARP_ROWS / 8][WARP_COLUMNS / 4];
  __device__ static constexpr int rows_above(int sum) { return sum / 2 * DOWN * 16 + sum % 2 * 8; }

  // Where a quad of a row or column lies in a slice. The quads change places, so that those of 8
  // neighbours lie in different banks.
  __device__ static unsigned place(unsigned line, unsigned quad) { return line * DEPTH + (quad ^ (QUADS < 8 ? line / 2 % 4 : line % 8)) * 4; }
};
