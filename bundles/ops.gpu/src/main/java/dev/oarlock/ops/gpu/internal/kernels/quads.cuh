#pragma once
#include "layout.cuh"

// Four elements that one thread works on. Where they are adjacent and aligned, they move in one
// 128-bit access.
struct Quad {
  float at[4];
};

#define EACH_LANE EACH(lane, 4)

__device__ inline bool is_vector(const float* first, int step, int count) {
  return step == 1 && count >= 4 && (unsigned long long)first % 16 == 0;
}

__device__ inline Quad load_vector(const float* first) {
  float4 vector = *(const float4*)first;
  return {{vector.x, vector.y, vector.z, vector.w}};
}

// Through the cache for what no thread writes. If it is not wanted, it is zeros.
__device__ inline Quad fetch_vector(const float* first, bool wanted) {
  float4 vector = wanted ? __ldg((const float4*)first) : make_float4(0, 0, 0, 0);
  return {{vector.x, vector.y, vector.z, vector.w}};
}

// Only the first `count` are read; the others are `absent`.
__device__ inline Quad load_quad(const float* first, int step, int count, float absent = 0) {
  if (is_vector(first, step, count)) return load_vector(first);
  Quad quad;
  EACH_LANE quad.at[lane] = lane < count ? first[lane * step] : absent;
  return quad;
}

__device__ inline void store_vector(float* first, const Quad& quad) {
  *(float4*)first = make_float4(quad.at[0], quad.at[1], quad.at[2], quad.at[3]);
}

__device__ inline void store_quad(float* first, int step, int count, const Quad& quad) {
  if (is_vector(first, step, count)) return store_vector(first, quad);
  EACH_LANE {
    if (lane < count) first[lane * step] = quad.at[lane];
  }
}
