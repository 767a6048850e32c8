#pragma once
#include "epilogue.cuh"
#include "quads.cuh"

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

// Filled by Tiling.java. Each of the `splits` takes so many quads of the depth, and writes sums of its own.
struct Tiling {
  Divisor row_tiles, column_tiles, splits;
  int split_quads, sums;
};

// A block computes ROWS x COLUMNS sums, in slices of DEPTH. Each warp takes WARP_ROWS x WARP_COLUMNS of
// them, and where that leaves warps over, one of PARTS of each slice.
template <int THREADS_, int ROWS_, int COLUMNS_, int DEPTH_, int WARP_ROWS_, int WARP_COLUMNS_>
struct Tile {
  static constexpr int THREADS = THREADS_, ROWS = ROWS_, COLUMNS = COLUMNS_, DEPTH = DEPTH_, QUADS = DEPTH / 4;
  static constexpr int WARP_ROWS = WARP_ROWS_, WARP_COLUMNS = WARP_COLUMNS_;
  static constexpr int DOWN = ROWS / WARP_ROWS, ACROSS = COLUMNS / WARP_COLUMNS;
  static constexpr int PARTS = THREADS / 32 / DOWN / ACROSS, PART_QUADS = QUADS / PARTS;
  static constexpr int SLICE = (ROWS + COLUMNS) * DEPTH;

  __device__ static int warp_column() { return threadIdx.x / 32 % ACROSS * WARP_COLUMNS; }
  __device__ static int warp_row() { return threadIdx.x / 32 / ACROSS % DOWN * 16; }
  __device__ static int part() { return PARTS > 1 ? threadIdx.x / 32 / ACROSS / DOWN : 0; }

  // A thread's sums lie as tensor cores give them: two rows of every 16 that its warp has, and two adjacent
  // columns of every 8. The warps take turns at the rows.
  using Sums = float[WARP_ROWS / 8][WARP_COLUMNS / 4];
  __device__ static constexpr int rows_above(int sum) { return sum / 2 * DOWN * 16 + sum % 2 * 8; }

  // Where a quad of a row or column lies in a slice. The quads change places, so that those of 8
  // neighbours lie in different banks.
  __device__ static unsigned place(unsigned line, unsigned quad) { return line * DEPTH + (quad ^ (QUADS < 8 ? line / 2 % 4 : line % 8)) * 4; }
};

__device__ inline Quad fetch_vector(const float* first, bool wanted) {
  float4 vector = wanted ? __ldg((const float4*)first) : make_float4(0, 0, 0, 0);
  return {{vector.x, vector.y, vector.z, vector.w}};
}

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

// Takes a tile's sums from shared memory through the epilogue to the output, four columns of a few rows at a time.
template <class T>
struct Writer {
  // The sums of the largest tiles do not fit into shared memory at once.
  static constexpr int PITCH = T::COLUMNS + 8, PASS_ROWS = T::ROWS * T::COLUMNS > 8192 ? 64 : T::ROWS;
  static constexpr int FLOATS = T::PARTS * PASS_ROWS * PITCH;
  static constexpr int ACROSS = T::COLUMNS / 4, ROW_STRIDE = T::THREADS / ACROSS;
  static constexpr int HEIGHT = PASS_ROWS / ROW_STRIDE < 4 ? PASS_ROWS / ROW_STRIDE : 4;

  const Product& p;
  const Epilogue& epilogue;
  float* out;
  const float *parameters, *operand;
  int first_column;

  // A thread's columns are adjacent if they can be stored as one; if not, its neighbours' are.
  __device__ int column(int lane) const {
    return p.out_is_packed ? threadIdx.x % ACROSS * 4 + lane : threadIdx.x % ACROSS + lane * ACROSS;
  }

  __device__ void write(const float* sums, int first_row) const {
    int columns[4];
    EACH_LANE {
      int index = first_column + column(lane);
      columns[lane] = index < p.columns ? p.column_places.take(index) : -1;
    }
#pragma unroll 1
    for (int top = threadIdx.x / ACROSS; top < PASS_ROWS && first_row + top < p.rows; top += HEIGHT * ROW_STRIDE) {
      write_rows(sums + top * PITCH, first_row + top, columns);
    }
  }

  __device__ void write_rows(const float* sums, int first_row, const int (&columns)[4]) const {
    int rows[HEIGHT], channels[4] = {};
    float x[HEIGHT * 4] = {}, other[HEIGHT * 4] = {};
    EACH(row, HEIGHT) {
      channels[row] = min(first_row + row * ROW_STRIDE, p.rows - 1);
      rows[row] = p.row_places.take(channels[row]);
    }
    if (p.channels_are_columns) EACH_LANE channels[lane] = min(first_column + column(lane), p.columns - 1);
    if (p.out_is_packed) {
      EACH(row, HEIGHT) {
        Quad quad = fetch_vector(operand + (rows[row] + columns[0]), operand && columns[0] >= 0);
        EACH_LANE other[row * 4 + lane] = quad.at[lane];
        EACH(part, T::PARTS) {
          quad = load_vector(sums + (part * PASS_ROWS + row * ROW_STRIDE) * PITCH + column(0));
          EACH_LANE x[row * 4 + lane] = part ? x[row * 4 + lane] + quad.at[lane] : quad.at[lane];
        }
      }
    } else {
      EACH(row, HEIGHT) EACH_LANE {
        if (operand && columns[lane] >= 0) other[row * 4 + lane] = __ldg(operand + (rows[row] + columns[lane]));
        EACH(part, T::PARTS) x[row * 4 + lane] += sums[(part * PASS_ROWS + row * ROW_STRIDE) * PITCH + column(lane)];
      }
    }
    apply_epilogue(epilogue, x, other, [&](int number, float (&values)[HEIGHT * 4]) {
      Quad quad;
      EACH_LANE quad.at[lane] = __ldg(parameters + (channels[lane] * epilogue.parameters + number));
      EACH(row, HEIGHT) EACH_LANE values[row * 4 + lane] = p.channels_are_columns ? quad.at[lane] : quad.at[row];
    });
    EACH(row, HEIGHT) {
      if (first_row + row * ROW_STRIDE >= p.rows) break;
      Quad quad = {{x[row * 4], x[row * 4 + 1], x[row * 4 + 2], x[row * 4 + 3]}};
      if (!p.out_is_packed) {
        EACH_LANE if (columns[lane] >= 0) out[rows[row] + columns[lane]] = quad.at[lane];
      } else if (columns[0] >= 0) {
        store_vector(out + (rows[row] + columns[0]), quad);
      }
    }
  }
};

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
