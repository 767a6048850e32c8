#include "epilogue.cuh"

// A thread computes so many outputs, one below the other, and so reads the inputs that they share once.
// Its neighbours are beside it, so that a warp reads whole lines.
constexpr int STRIP = 4;

template <int HEIGHT, int STRIDE>
__device__ inline void convolve_strip(float (&sums)[STRIP], const float* plane, const float* weights, const Image& from,
                                      int top, int first_x, const Window& across) {
  constexpr int INPUTS = (STRIP - 1) * STRIDE + HEIGHT;
#pragma unroll(HEIGHT == 3 ? 3 : 1)
  for (int tap = 0; tap < across.kernel; tap++) {
    int x = first_x + tap * across.dilation;
    unsigned height = (unsigned)x < from.width.value ? from.height.value : 0;
    float column[INPUTS];
    const float* next = settled(plane + (top * from.row_step + x));
    EACH(y, INPUTS) {
      column[y] = (unsigned)(top + y) < height ? __ldg(next) : 0;
      next = settled(next + from.row_step);
    }
    EACH(row, HEIGHT) {
      float weight = __ldg(weights++);
      EACH(y, STRIP) sums[y] += weight * column[y * STRIDE + row];
    }
  }
}

// Both images have their channels second. The filter has each channel's weights column by column.
template <int HEIGHT>
__device__ inline void convolve_strips(const float* filter, const float* x, float* out, const float* parameters,
                                       const float* operand, const Epilogue& epilogue, const Image& from, const Image& to,
                                       const Window& down, const Window& across, const Divisor& strips) {
  int picture = thread_number(), column = to.width.take(picture), row = strips.take(picture) * STRIP;
  int channel = to.channels.take(picture);
  if (picture >= to.count) return;
  const float* plane = settled(x + index_of(from, picture, channel, 0, 0));
  const float* weights = settled(filter + channel * HEIGHT * across.kernel);
  int first = index_of(to, picture, channel, row, column), count = to.height.value - row;
  float sums[STRIP] = {}, other[STRIP];
  EACH(y, STRIP) other[y] = operand && y < count ? operand[first + y * to.row_step] : 0;
  if (down.stride == 1) {
    convolve_strip<HEIGHT, 1>(sums, plane, weights, from, down.start(row), across.start(column), across);
  } else {
    convolve_strip<HEIGHT, 2>(sums, plane, weights, from, down.start(row), across.start(column), across);
  }
  apply_epilogue(epilogue, sums, other, parameters, channel);
  EACH(y, STRIP) if (y < count) out[first + y * to.row_step] = sums[y];
}

#define STRIPS_FUNCTION(name, HEIGHT)                                                                                \
  extern "C" __global__ void name(const float* filter, const float* x, float* out, const float* parameters,          \
                                  const float* operand, const __grid_constant__ Epilogue epilogue, Image from,       \
                                  Image to, Window down, Window across, Divisor strips) {                            \
    convolve_strips<HEIGHT>(filter, x, out, parameters, operand, epilogue, from, to, down, across, strips);          \
  }

STRIPS_FUNCTION(convolve_strips_1, 1)
STRIPS_FUNCTION(convolve_strips_3, 3)
STRIPS_FUNCTION(convolve_strips_5, 5)
STRIPS_FUNCTION(convolve_strips_7, 7)
STRIPS_FUNCTION(convolve_strips_9, 9)
