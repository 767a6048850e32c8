#pragma once
#include "epilogue.cuh"
#include "product.cuh"
#include "quads.cuh"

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
