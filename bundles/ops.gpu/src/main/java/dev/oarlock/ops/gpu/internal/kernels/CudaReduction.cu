#include "layout.cuh"
#include "quads.cuh"
#include "row_groups.cuh"

// The rows' step is 0 where their terms lie along several axes, and each has to be located.
ROWS_FUNCTION reduce_rows(Rows rows, const float* x, float* out, int reduction, float divisor,
                          Layout outputs, Layout terms) {
  bool works = row_number() < rows.count;
  const float* row = x + (works ? locate(outputs, row_number()).first : 0);
  float result = neutral(reduction);
  int length = works ? rows.length : 0;
  if (rows.step) {
    each_quad(row, rows.step, length, neutral(reduction), [&](int, const Quad& quad) {
      EACH_LANE result = reduced(reduction, result, quad.at[lane]);
    });
  } else {
    for (unsigned at = threadIdx.x; at < length; at += blockDim.x) {
      result = reduced(reduction, result, row[locate(terms, at).first]);
    }
  }
  result = reduce_group(reduction, result);
  if (works && threadIdx.x == 0) out[row_number()] = result / divisor;
}

// A window with no kernel is adaptive.
struct Pooling {
  Image in, out;
  Window rows, columns;
  int maximum, exclusive;
};

struct Span {
  int first, end, divisor;
};

__device__ inline Span span_of(const Window& window, int exclusive, int position, int inputs, int outputs) {
  if (window.kernel == 0) {
    int first = (long long)position * inputs / outputs, end = ((position + 1ll) * inputs + outputs - 1) / outputs;
    return {first, end, end - first};
  }
  int start = window.start(position), first = max(start, 0);
  int end = max(first, min(start + window.kernel, inputs));
  // A window wholly outside the input averages to 0.
  return {first, end, max(1, exclusive ? end - first : min(window.kernel, inputs + window.before - start))};
}

extern "C" __global__ void pool(const float* x, float* out, Pooling p) {
  if (thread_number() >= p.out.count * p.out.picture_step) return;
  Pixel at = pixel_at(p.out, thread_number());
  Span rows = span_of(p.rows, p.exclusive, at.y, p.in.height.value, p.out.height.value);
  Span columns = span_of(p.columns, p.exclusive, at.x, p.in.width.value, p.out.width.value);
  float result = p.maximum ? -3.40282347e38f : 0;
  for (int y = rows.first; y < rows.end; y++) {
    for (int across = columns.first; across < columns.end; across++) {
      result = reduced(p.maximum ? MAXIMUM : SUM, result, x[index_of(p.in, at.picture, at.channel, y, across)]);
    }
  }
  out[thread_number()] = p.maximum ? result : result / ((float)rows.divisor * columns.divisor);
}
