#include "row_groups.cuh"

// Paddle holds each exponent above a floor, so that no probability is exactly 0.
ROWS_FUNCTION softmax(Rows rows, const float* x, float* out, float least_exponent) {
  int start = row_start(rows), length = rows.length, step = rows.step;
  float largest = neutral(MAXIMUM), sum = 0;
  each_quad(x + start, step, length, neutral(MAXIMUM), [&](int, const Quad& quad) {
    EACH_LANE largest = reduced(MAXIMUM, largest, quad.at[lane]);
  });
  largest = reduce_group(MAXIMUM, largest);
  auto term = [=](float value) { return expf(reduced(MAXIMUM, value - largest, least_exponent)); };
  each_quad(x + start, step, length, 0, [&](int at, const Quad& quad) {
    EACH_LANE sum += at + lane < length ? term(quad.at[lane]) : 0;
  });
  float share = 1 / reduce_group(SUM, sum);
  if (row_number() >= rows.count) return;
  each_quad(x + start, step, length, 0, [&](int at, Quad quad) {
    EACH_LANE quad.at[lane] = term(quad.at[lane]) * share;
    store_quad(out + start + at * step, step, length - at, quad);
  });
}

ROWS_FUNCTION layer_norm(Rows rows, const float* x, const float* scale, const float* bias, float* out,
                         float epsilon) {
  int start = row_start(rows), length = rows.length;
  float sum = 0, squares = 0;
  each_quad(x + start, 1, length, 0, [&](int, const Quad& quad) { EACH_LANE sum += quad.at[lane]; });
  float mean = reduce_group(SUM, sum) / length;
  each_quad(x + start, 1, length, mean, [&](int, const Quad& quad) {
    EACH_LANE squares += (quad.at[lane] - mean) * (quad.at[lane] - mean);
  });
  float factor = 1 / sqrtf(reduce_group(SUM, squares) / length + epsilon);
  if (row_number() >= rows.count) return;
  each_quad(x + start, 1, length, 0, [&](int at, Quad quad) {
    Quad scales = load_quad(scale + at, 1, scale ? length - at : 0, 1);
    Quad biases = load_quad(bias + at, 1, bias ? length - at : 0);
    EACH_LANE quad.at[lane] = (quad.at[lane] - mean) * factor * scales.at[lane] + biases.at[lane];
    store_quad(out + start + at, 1, length - at, quad);
  });
}

extern "C" __global__ void batch_norm(const float* x, const float* mean, const float* variance, const float* scale,
                                      const float* bias, float* out, int count, int channels, int inner, float epsilon) {
  if (thread_number() < count) {
    int channel = thread_number() / inner % channels;
    float normal = (x[thread_number()] - mean[channel]) / sqrtf(variance[channel] + epsilon);
    out[thread_number()] = normal * (scale ? scale[channel] : 1) + (bias ? bias[channel] : 0);
  }
}
