#pragma once

// A shape, with the strides of two tensors along it. Filled by Structs.java.
struct Layout {
  int rank, shape[8], first[8], second[8];
};

struct Positions {
  int first, second;
};

__device__ inline Positions locate(const Layout& layout, int index) {
  Positions at = {0, 0};
#pragma unroll
  for (int axis = 7; axis > 0; axis--) {
    if (axis < layout.rank) {
      int step = index % layout.shape[axis];
      index /= layout.shape[axis];
      at.first += step * layout.first[axis];
      at.second += step * layout.second[axis];
    }
  }
  return {at.first + index * layout.first[0], at.second + index * layout.second[0]};
}

// The sizes and strides of a four-dimensional tensor, with its channels second or last.
struct Image {
  int count, channels, height, width, picture_step, channel_step, row_step, pixel_step;
};

struct Pixel {
  int picture, channel, y, x;
};

__device__ inline Pixel pixel_at(const Image& image, int index) {
  return {index / image.picture_step, index / image.channel_step % image.channels,
          index / image.row_step % image.height, index / image.pixel_step % image.width};
}

__device__ inline int index_of(const Image& image, int picture, int channel, int y, int x) {
  return picture * image.picture_step + channel * image.channel_step + y * image.row_step + x * image.pixel_step;
}

// A window along one axis. Padding lies before the first element.
struct Window {
  int kernel, stride, dilation, before;
};

__device__ inline unsigned thread_number() { return blockIdx.x * blockDim.x + threadIdx.x; }
