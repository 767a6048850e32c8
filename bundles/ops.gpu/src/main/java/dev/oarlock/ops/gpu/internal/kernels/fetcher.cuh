#pragma once
#include "product.cuh"
#include "quads.cuh"

__device__ inline Quad fetch_strided(const float* first, int step, int count) {
  Quad quad = {};
  EACH_LANE {
    if (lane < count) quad.at[lane] = __ldg(first);
    first = settled(first + step);
  }
  return quad;
}

// One thread's share of a slice, on its way from global to shared memory. Rows and columns past the last repeat it.
template <class T>
struct Fetcher {
  static constexpr int ROW_STRIDE = T::THREADS / T::QUADS, LEFT_LOADS = (T::ROWS - 1) / ROW_STRIDE + 1;
  static constexpr int RIGHT_LOADS = T::COLUMNS * T::QUADS / T::THREADS;

  const Product& p;
  const float *left[LEFT_LOADS], *right;
  int row = threadIdx.x / T::QUADS, left_quad = threadIdx.x % T::QUADS;
  int column = threadIdx.x % T::COLUMNS, right_quad = threadIdx.x / T::COLUMNS * RIGHT_LOADS;
  int top, first_x;
  Quad of_left[LEFT_LOADS], of_right[RIGHT_LOADS];

  __device__ Fetcher(const Product& p, const float* x, const float* y, int first_row, int first_column) : p(p) {
    EACH(load, LEFT_LOADS) left[load] = settled(x + min(first_row + row + load * ROW_STRIDE, p.rows - 1) * p.left_row_step);
    int picture = min(first_column + column, p.columns - 1);
    first_x = p.across.start(p.column_places.inner.take(picture));
    top = p.down.start(p.column_places.middle.take(picture));
    right = settled(y + (p.access < WINDOW ? index_of(p.in, picture, 0, top, first_x) : picture * p.in.picture_step));
  }

  __device__ bool has_left() const { return T::ROWS >= ROW_STRIDE || row < T::ROWS; }

  template <int ACCESS>
  __device__ Quad fetch_left(const float* line, int quad, bool wanted) const {
    if (ACCESS != ANY || p.left_is_packed) return fetch_vector(line + quad * 4, wanted);
    int tap = quad, channel = p.channel_quads.take(tap) * 4;
    return fetch_strided(line + (tap * p.left_tap_step + channel * p.left_channel_step), p.left_channel_step,
                         wanted ? p.in.channels.value - channel : 0);
  }

  template <int ACCESS>
  __device__ Quad fetch_right(int quad, bool wanted) const {
    int step = p.in.channel_step;
    if (ACCESS == PACKED) return fetch_vector(right + quad * 4, wanted);
    if (ACCESS == POINTWISE) return fetch_strided(settled(right + quad * 4 * step), step, wanted ? 4 : 0);
    int tap = quad, channel = p.channel_quads.take(tap) * 4, tap_x = p.kernel_width.take(tap);
    int y = top + tap * p.down.dilation, x = first_x + tap_x * p.across.dilation;
    if (ACCESS == ANY) y = p.down.source(y), x = p.across.source(x);
    wanted &= (unsigned)y < p.in.height.value && (unsigned)x < p.in.width.value;
    int count = ACCESS == ANY ? p.in.channels.value - channel : 4;
    return fetch_strided(settled(right + index_of(p.in, 0, channel, y, x)), step, wanted ? count : 0);
  }

  template <int ACCESS>
  __device__ void fetch_as(int quad, int end) {
    EACH(load, LEFT_LOADS) of_left[load] = fetch_left<ACCESS>(left[load], quad + left_quad, has_left() && quad + left_quad < end);
    EACH(load, RIGHT_LOADS) of_right[load] = fetch_right<ACCESS>(quad + right_quad + load, quad + right_quad + load < end);
  }

  __device__ void fetch(int quad, int end) {
    if (p.access == POINTWISE) return fetch_as<POINTWISE>(quad, end);
    if (p.access == WINDOW) return fetch_as<WINDOW>(quad, end);
    if (p.access == PACKED) return fetch_as<PACKED>(quad, end);
    fetch_as<ANY>(quad, end);
  }

  template <class Arithmetic>
  __device__ void store(float* slice) const {
    float* rows = slice + T::place(row, left_quad);
    EACH(load, LEFT_LOADS) if (has_left()) store_vector(rows + load * ROW_STRIDE * T::DEPTH, Arithmetic::round(of_left[load]));
    EACH(load, RIGHT_LOADS) store_vector(slice + T::place(T::ROWS + column, right_quad + load), Arithmetic::round(of_right[load]));
  }
};
