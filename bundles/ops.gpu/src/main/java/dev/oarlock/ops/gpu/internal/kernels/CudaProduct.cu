#include "tiled_product.cuh"

struct Float32 {
  __device__ static Quad round(const Quad& quad) { return quad; }

  // Where pairs of neighbours read the same vector, shared memory serves a warp in half the time. So the
  // lowest bit of a lane picks a column, and the next a row.
  __device__ static int row() { return (threadIdx.x >> 1 & 1) | (threadIdx.x >> 2 & 6); }
  __device__ static int column() { return ((threadIdx.x & 1) | (threadIdx.x >> 1 & 2)) * 2; }

  template <class T>
  __device__ static void multiply(typename T::Sums& sums, const float* slice) {
    constexpr int HEIGHT = T::WARP_ROWS / 8, WIDTH = T::WARP_COLUMNS / 4;
    int first_row = T::warp_row(), first_column = T::ROWS + T::warp_column(), first_quad = T::part() * T::PART_QUADS;
    EACH(step, T::PART_QUADS) {
      int quad = first_quad + step;
      const float* rows = slice + T::place(first_row + row(), quad);
      const float* columns[2] = {slice + T::place(first_column + column(), quad),
                                 slice + T::place(first_column + column() + 1, quad)};
      EACH(half, 2) {
        // Whole quads, which the compiler would make of these loads, take more registers than there are.
        asm volatile("" ::: "memory");
        float2 right[WIDTH];
        EACH(x, WIDTH) right[x] = *(const float2*)(columns[x % 2] + x / 2 * 8 * T::DEPTH + 2 * half);
        EACH(y, HEIGHT) {
          float2 left = *(const float2*)(rows + T::rows_above(y) * T::DEPTH + 2 * half);
          EACH(x, WIDTH) sums[y][x] += left.x * right[x].x;
          EACH(x, WIDTH) sums[y][x] += left.y * right[x].y;
        }
      }
    }
  }
};

PRODUCT_FUNCTION(float32_128x128x16, Float32, 2, 256, 128, 128, 16, 64, 32)
PRODUCT_FUNCTION(float32_64x128x16, Float32, 3, 128, 64, 128, 16, 64, 32)
PRODUCT_FUNCTION(float32_64x64x32, Float32, 2, 256, 64, 64, 32, 32, 32)
PRODUCT_FUNCTION(float32_32x128x16, Float32, 4, 128, 32, 128, 16, 32, 32)
PRODUCT_FUNCTION(float32_32x32x64, Float32, 2, 256, 32, 32, 64, 32, 32)
PRODUCT_FUNCTION(float32_16x128x16, Float32, 5, 128, 16, 128, 16, 16, 32)

// Any depthwise convolution, with a thread for each output. CudaDepthwise.cu is faster on the usual ones.
extern "C" __global__ void convolve_channels(const float* filter, const float* x, float* out, const float* parameters,
                                             const float* operand, const __grid_constant__ Epilogue epilogue, Image from,
                                             Image to, Window down, Window across, Divisor outputs_each) {
  if (thread_number() >= to.count * to.picture_step) return;
  Pixel at = pixel_at(to, thread_number());
  const float* plane = x + index_of(from, at.picture, outputs_each.quotient(at.channel), 0, 0);
  const float* weights = filter + at.channel * down.kernel * across.kernel;
  float sum[1] = {}, other[1] = {operand ? operand[thread_number()] : 0};
  for (int row = 0; row < down.kernel; row++) {
    int y = down.source(down.start(at.y) + row * down.dilation);
    for (int column = 0; column < across.kernel && (unsigned)y < from.height.value; column++) {
      int source = across.source(across.start(at.x) + column * across.dilation);
      if ((unsigned)source >= from.width.value) continue;
      sum[0] += weights[row * across.kernel + column] * plane[index_of(from, 0, 0, y, source)];
    }
  }
  apply_epilogue(epilogue, sum, other, parameters, at.channel);
  out[thread_number()] = sum[0];
}
