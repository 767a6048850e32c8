#include "layout.cuh"

struct Sample {
  int low, high;
  float weight;
};

// The product is rounded before the sum, as Paddle's is, or the nearest pixel could be another.
__device__ inline Sample sample_at(int at, float ratio, float before, float after, int size) {
  float position = fmaxf(0, __fmul_rn(ratio, at + before) + after);
  int low = min((int)position, size - 1);
  return {low, min(low + 1, size - 1), position - low};
}

extern "C" __global__ void resize(const float* x, float* out, Image from, Image to, float row_ratio, float column_ratio,
                                  float before, float after, int nearest) {
  if (thread_number() >= to.count * to.picture_step) return;
  Pixel at = pixel_at(to, thread_number());
  Sample y = sample_at(at.y, row_ratio, before, after, from.height.value);
  Sample across = sample_at(at.x, column_ratio, before, after, from.width.value);
  const float* upper = x + index_of(from, at.picture, at.channel, y.low, 0);
  const float* lower = x + index_of(from, at.picture, at.channel, y.high, 0);
  int left = across.low * from.pixel_step, right = across.high * from.pixel_step;
  out[thread_number()] = nearest ? upper[left]
                                 : (upper[left] * (1 - across.weight) + upper[right] * across.weight) * (1 - y.weight) +
                                       (lower[left] * (1 - across.weight) + lower[right] * across.weight) * y.weight;
}
