#include "layout.cuh"
#include "teams.cuh"

// Paddle holds each exponent above -64, so that no probability is exactly 0.
__device__ inline float softmax_term(float x, float largest) { return expf(reduced(MAXIMUM, x - largest, -64)); }

extern "C" __global__ void softmax(const float* x, float* out, int rows, int length, int inner) {
  int row = min(team_number(), rows - 1u), start = row / inner * length * inner + row % inner;
  float largest = neutral(MAXIMUM), sum = 0;
  for (unsigned at = threadIdx.x; at < length; at += blockDim.x) largest = reduced(MAXIMUM, largest, x[start + at * inner]);
  largest = across_team(MAXIMUM, largest);
  for (unsigned at = threadIdx.x; at < length; at += blockDim.x) sum += softmax_term(x[start + at * inner], largest);
  sum = across_team(SUM, sum);
  for (unsigned at = threadIdx.x; at < length && team_number() < rows; at += blockDim.x) {
    out[start + at * inner] = softmax_term(x[start + at * inner], largest) / sum;
  }
}

extern "C" __global__ void layer_norm(const float* x, const float* scale, const float* bias, float* out, int rows,
                                      int width, float epsilon) {
  int start = min(team_number(), rows - 1u) * width;
  float sum = 0, squares = 0;
  for (unsigned at = threadIdx.x; at < width; at += blockDim.x) sum += x[start + at];
  float mean = across_team(SUM, sum) / width;
  for (unsigned at = threadIdx.x; at < width; at += blockDim.x) squares += (x[start + at] - mean) * (x[start + at] - mean);
  float factor = 1 / sqrtf(across_team(SUM, squares) / width + epsilon);
  for (unsigned at = threadIdx.x; at < width && team_number() < rows; at += blockDim.x) {
    out[start + at] = (x[start + at] - mean) * factor * (scale ? scale[at] : 1) + (bias ? bias[at] : 0);
  }
}

extern "C" __global__ void batch_norm(const float* x, const float* mean, const float* variance, const float* scale,
                                      const float* bias, float* out, int count, int channels, int inner, float epsilon) {
  if (thread_number() < count) {
    int channel = thread_number() / inner % channels;
    float normal = (x[thread_number()] - mean[channel]) / sqrtf(variance[channel] + epsilon);
    out[thread_number()] = normal * (scale ? scale[channel] : 1) + (bias ? bias[channel] : 0);
  }
}
