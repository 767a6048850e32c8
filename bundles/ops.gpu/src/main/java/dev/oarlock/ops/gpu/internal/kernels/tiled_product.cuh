#pragma once
#include "fetcher.cuh"
#include "tile.cuh"
#include "writer.cuh"

// While one slice is multiplied from shared memory, the next is fetched into registers.
//
// An Arithmetic has round(quad), for what goes into shared memory; row() and column(), the first sum of this
// thread within its warp's; and multiply<T>(sums, slice), for one warp's share of a slice.
template <class Arithmetic, class T>
__device__ inline void multiply_tile(const float* left, const float* right, float* out, const float* parameters,
                                     const float* operand, const Epilogue& epilogue, const Product& p, const Tiling& tiling) {
  using Out = Writer<T>;
  __shared__ __align__(16) float shared[2 * T::SLICE > Out::FLOATS ? 2 * T::SLICE : Out::FLOATS];

  int product = blockIdx.x, first_row = tiling.row_tiles.take(product) * T::ROWS;
  int first_column = tiling.column_tiles.take(product) * T::COLUMNS, split = tiling.splits.take(product);
  int start = split * tiling.split_quads, end = min(p.quads, start + tiling.split_quads);
  Positions matrices = locate(p.batch, product);
  Fetcher<T> fetcher(p, left + matrices.first, right + matrices.second, first_row, first_column);

  typename T::Sums sums = {};
#pragma unroll 1
  for (int quad = start, offset = 0;; quad += T::QUADS, offset = T::SLICE - offset) {
    if (quad < end) fetcher.fetch(quad, end);
    if (quad > start) Arithmetic::template multiply<T>(sums, shared + T::SLICE - offset);
    if (quad >= end) break;
    fetcher.template store<Arithmetic>(shared + offset);
    __syncthreads();
  }

  int origin = product * p.out_product_step;
  Out writer{p, epilogue, out + (long long)split * tiling.sums + origin,
             settled(parameters + product * p.channels_per_product * epilogue.parameters),
             settled(operand ? operand + origin : operand), first_column};
  constexpr int EACH_PASS = Out::PASS_ROWS / T::DOWN / 8;
  float* own = shared + (T::part() * Out::PASS_ROWS + T::warp_row() + Arithmetic::row()) * Out::PITCH + T::warp_column() +
               Arithmetic::column();
#pragma unroll 1
  for (int top = 0; top < T::ROWS; top += Out::PASS_ROWS) {
    __syncthreads();
    EACH(y, EACH_PASS) EACH(x, T::WARP_COLUMNS / 8) {
      *(float2*)(own + T::rows_above(y) * Out::PITCH + x * 8) = make_float2(sums[y][2 * x], sums[y][2 * x + 1]);
    }
    // The rest moves up, which frees registers for the epilogue.
    EACH(y, T::WARP_ROWS / 8) EACH(x, T::WARP_COLUMNS / 4) sums[y][x] = y + EACH_PASS < T::WARP_ROWS / 8 ? sums[y + EACH_PASS][x] : 0;
    __syncthreads();
    writer.write(shared, first_row + top);
  }
}

// A function for one Tile, of which so many blocks shall fit into a multiprocessor.
#define PRODUCT_FUNCTION(name, Arithmetic, blocks, threads, ...)                                                     \
  extern "C" __global__ void __launch_bounds__(threads, blocks)                                                      \
      name(const float* __restrict__ left, const float* __restrict__ right, float* __restrict__ out,                 \
           const float* __restrict__ parameters, const float* __restrict__ operand,                                  \
           const __grid_constant__ Epilogue epilogue, const __grid_constant__ Product product,                       \
           const __grid_constant__ Tiling tiling) {                                                                  \
    multiply_tile<Arithmetic, Tile<threads, __VA_ARGS__>>(left, right, out, parameters, operand, epilogue, product,   \
                                                          tiling);                                                   \
  }
