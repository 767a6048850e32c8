#include "tiled_product.cuh"

// The instructions of compute capability 8.0. A host compiler must bring its own.
#ifdef __CUDACC__
// Each 8 lanes name the quads of one 8 x 4 matrix, and lane n gets element n of all four.
__device__ inline void load_matrices(unsigned (&to)[4], const float* quad) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
               : "r"((unsigned)__cvta_generic_to_shared(quad))
               : "memory");
}

// A warp's 16 x 8 by 8 x 8.
__device__ inline void multiply_matrices(float* upper, float* lower, const unsigned (&left)[4], const unsigned* right) {
  asm("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(upper[0]), "+f"(upper[1]), "+f"(lower[0]), "+f"(lower[1])
      : "r"(left[0]), "r"(left[1]), "r"(left[2]), "r"(left[3]), "r"(right[0]), "r"(right[1]));
}
#endif

struct Tf32 {
  // Tensor cores cut the last 13 bits off, which would make every product too small. This adds what that takes
  // on average, and less than the last bit that stays. It is one instruction, where cvt.rna is four.
  __device__ static Quad round(Quad quad) {
    EACH_LANE quad.at[lane] *= 1 + 0.361f / 1024;
    return quad;
  }

  __device__ static int row() { return threadIdx.x % 32 / 4; }
  __device__ static int column() { return threadIdx.x % 4 * 2; }

  template <class T>
  __device__ static void multiply(typename T::Sums& sums, const float* slice) {
    int lane = threadIdx.x % 32, first_row = T::warp_row(), first_column = T::ROWS + T::warp_column();
    EACH(step, T::PART_QUADS / 2) {
      int quad = T::part() * T::PART_QUADS + 2 * step;
      const float* rows = slice + T::place(first_row + lane % 16, quad + lane / 16);
      const float* columns = slice + T::place(first_column + lane % 8 + lane / 16 * 8, quad + lane / 8 % 2);
      unsigned right[T::WARP_COLUMNS / 16][4], left[4];
      EACH(x, T::WARP_COLUMNS / 16) load_matrices(right[x], columns + x * 16 * T::DEPTH);
      EACH(y, T::WARP_ROWS / 16) {
        load_matrices(left, rows + T::rows_above(2 * y) * T::DEPTH);
        EACH(x, T::WARP_COLUMNS / 8) multiply_matrices(&sums[2 * y][2 * x], &sums[2 * y + 1][2 * x], left, &right[x / 2][x % 2 * 2]);
      }
    }
  }
};

PRODUCT_FUNCTION(tf32_128x128x16, Tf32, 2, 256, 128, 128, 16, 64, 32)
PRODUCT_FUNCTION(tf32_64x128x16, Tf32, 3, 128, 64, 128, 16, 64, 32)
PRODUCT_FUNCTION(tf32_64x64x32, Tf32, 2, 256, 64, 64, 32, 32, 32)
PRODUCT_FUNCTION(tf32_32x128x16, Tf32, 4, 128, 32, 128, 16, 32, 32)
PRODUCT_FUNCTION(tf32_32x32x64, Tf32, 2, 256, 32, 32, 64, 32, 32)
PRODUCT_FUNCTION(tf32_16x128x16, Tf32, 5, 128, 16, 128, 16, 16, 32)
