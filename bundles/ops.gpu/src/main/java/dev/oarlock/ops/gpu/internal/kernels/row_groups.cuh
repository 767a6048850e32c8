#pragma once
#include "quads.cuh"

// A block of whole warps is blockDim.y groups, each of blockDim.x threads, a power of two, that
// share one row. See RowGroups.java.
#define ROWS_FUNCTION extern "C" __global__ void __launch_bounds__(1024)

enum Reduction { SUM, MAXIMUM, MINIMUM };

__device__ inline float reduced(int reduction, float a, float b) {
  return reduction == SUM ? a + b : a != a || (reduction == MAXIMUM ? a > b : a < b) ? a : b;
}

__device__ inline float neutral(int reduction) { return reduction == SUM ? 0 : reduction == MAXIMUM ? -INFINITY : INFINITY; }

__device__ inline unsigned row_number() { return blockIdx.x * blockDim.y + threadIdx.y; }

// Each row has `length` elements, `step` apart. Filled by RowGroups.java.
struct Rows {
  int count, length, step;
};

// A group past the last row reads that one, since it must still meet the barriers.
__device__ inline int row_start(const Rows& rows) {
  int row = min(row_number(), rows.count - 1u);
  return row / rows.step * rows.length * rows.step + row % rows.step;
}

// Calls `use(at, quad)` with this thread's quads of a row, each from element `at` on. Two are fetched at a time.
template <class Use>
__device__ inline void each_quad(const float* row, int step, int length, float absent, Use use) {
  for (unsigned at = threadIdx.x * 4; at < length; at += blockDim.x * 8) {
    unsigned next = at + blockDim.x * 4;
    Quad first = load_quad(row + (int)at * step, step, length - at, absent), second = {};
    if (next < length) second = load_quad(row + (int)next * step, step, length - next, absent);
    use(at, first);
    if (next < length) use(next, second);
  }
}

__device__ inline float reduce_lanes(int reduction, float value, int lanes) {
  for (int distance = lanes / 2; distance > 0; distance /= 2) {
    value = reduced(reduction, value, __shfl_xor_sync(~0u, value, distance));
  }
  return value;
}

// Every thread of the block must call it, and gets its group's result.
__device__ inline float reduce_group(int reduction, float value) {
  __shared__ float of_warps[32];
  int warps = blockDim.x / 32;
  value = reduce_lanes(reduction, value, min(blockDim.x, 32u));
  if (warps <= 1) return value;
  float* group = of_warps + threadIdx.y * warps;
  if (threadIdx.x % 32 == 0) group[threadIdx.x / 32] = value;
  __syncthreads();
  value = group[threadIdx.x & (warps - 1)];
  __syncthreads();
  return reduce_lanes(reduction, value, warps);
}
