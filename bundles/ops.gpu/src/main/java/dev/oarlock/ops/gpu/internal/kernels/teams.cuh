#pragma once

// A block of 256 threads is blockDim.y teams, each of blockDim.x threads, a power of two, that
// share one row. See Teams.java.
enum Reduction { SUM, MAXIMUM, MINIMUM };

__device__ inline float reduced(int reduction, float a, float b) {
  return reduction == SUM ? a + b : a != a || (reduction == MAXIMUM ? a > b : a < b) ? a : b;
}

__device__ inline float neutral(int reduction) { return reduction == SUM ? 0 : reduction == MAXIMUM ? -INFINITY : INFINITY; }

__device__ inline unsigned team_number() { return blockIdx.x * blockDim.y + threadIdx.y; }

// Every thread of the block must call it, and gets its team's result.
__device__ inline float across_team(int reduction, float value) {
  __shared__ float values[256];
  float* team = values + threadIdx.y * blockDim.x;
  team[threadIdx.x] = value;
  for (int half = blockDim.x / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) team[threadIdx.x] = reduced(reduction, team[threadIdx.x], team[threadIdx.x + half]);
  }
  __syncthreads();
  float result = team[0];
  __syncthreads();
  return result;
}
