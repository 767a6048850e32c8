#pragma once

// The structs here are filled by Structs.java.

// A positive number that any other below 2^31 is divided by in three instructions, instead of twenty.
struct Divisor {
  int value;
  unsigned multiplier, shift;

  __device__ int quotient(int x) const { return (__umulhi(x, multiplier) + x) >> shift; }

  // Takes the last digit off a number.
  __device__ int take(int& x) const {
    int whole = x;
    x = quotient(whole);
    return whole - x * value;
  }
};

// A shape, with the strides of two tensors along it.
struct Layout {
  int rank;
  Divisor shape[8];
  int first[8], second[8];
};

struct Positions {
  int first, second;
};

__device__ inline Positions locate(const Layout& layout, int index) {
  Positions at = {0, 0};
#pragma unroll
  for (int axis = 7; axis > 0; axis--) {
    if (axis < layout.rank) {
      int step = layout.shape[axis].take(index);
      at.first += step * layout.first[axis];
      at.second += step * layout.second[axis];
    }
  }
  return {at.first + index * layout.first[0], at.second + index * layout.second[0]};
}

// The sizes and strides of a four-dimensional tensor, with its channels second or last.
struct Image {
  int count;
  Divisor channels, height, width;
  int picture_step, channel_step, row_step, pixel_step;
};

struct Pixel {
  int picture, channel, y, x;
};

__device__ inline Pixel pixel_at(const Image& image, int index) {
  bool channels_last = image.pixel_step > 1;
  int channel = channels_last ? image.channels.take(index) : 0;
  int x = image.width.take(index), y = image.height.take(index);
  if (!channels_last) channel = image.channels.take(index);
  return {index, channel, y, x};
}

__device__ inline int index_of(const Image& image, int picture, int channel, int y, int x) {
  return picture * image.picture_step + channel * image.channel_step + y * image.row_step + x * image.pixel_step;
}

// A window along one axis. Padding lies before the first element. That of a transposed convolution slides
// over an input whose elements are `spread` apart.
struct Window {
  int kernel, stride, dilation, before;
  Divisor spread;

  __device__ int start(int position) const { return position * stride - before; }

  // The input that lies at a place under the window; negative between two.
  __device__ int source(int place) const { return place < 0 || spread.take(place) != 0 ? -1 : place; }
};

// Hides how a pointer was reached. The compiler would else keep its terms, and add them anew for each load.
__device__ inline const float* settled(const float* pointer) {
#ifdef __CUDACC__
  asm("" : "+l"(pointer));
#endif
  return pointer;
}

__device__ inline unsigned thread_number() { return blockIdx.x * blockDim.x + threadIdx.x; }

#define EACH(index, count) _Pragma("unroll") for (int index = 0; index < (count); index++)
