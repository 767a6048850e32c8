#pragma once
#include "layout.cuh"

// Where the rows or the columns of a product lie in its output. Each one's number has three digits: a
// column is a picture, y and x, and a row is a channel and, if it spreads over a window, a place in that.
struct Places {
  Divisor middle, inner;
  int outer_step, middle_step, inner_step;

  // Leaves the outer digit.
  __device__ int take(int& index) const {
    int offset = inner.take(index) * inner_step;
    offset += middle.take(index) * middle_step;
    return offset + index * outer_step;
  }
};

// What a fetch may take for granted; each kind allows more than the one before. Packed quads are adjacent
// and aligned, as all of the left matrix are but under ANY.
enum Access {
  PACKED,     // those of the right matrix too
  POINTWISE,  // the window is one tap, which is never in the padding
  WINDOW,     // the channels are whole quads, and the image is not spread
  ANY
};

// A batch of matrix products, filled by Product.java. The right matrix is an image under a window, so a
// convolution is one too. The depth runs through the window's taps, and at each through the channels, which
// are padded to whole quads.
struct Product {
  int rows, columns, quads;
  Layout batch;
  int out_product_step, channels_per_product;
  Divisor channel_quads, kernel_width;
  int left_row_step, left_tap_step, left_channel_step;
  Image in;
  Window down, across;
  Places row_places, column_places;
  int access, left_is_packed, out_is_packed, channels_are_columns;
};
