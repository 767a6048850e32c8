// What the lanes of a warp do together, as NVIDIA's PTX manual lays it out.
#pragma once
#include "threads.h"

// Gives each lane the values of all. There are two tables, since one lane may be at the next exchange already.
template <class Value>
const Value* exchange(const Value& own) {
  static Value tables[2][fibers::WARP];
  static unsigned arrivals;
  Value* table = tables[arrivals++ / fibers::WARP % 2];
  table[fibers::lane] = own;
  fibers::stop_at(fibers::EXCHANGE);
  return table;
}

inline float __shfl_xor_sync(unsigned, float value, int distance) {
  const float* values = exchange(value);
  return values[fibers::lane ^ distance];
}

inline void load_matrices(unsigned (&to)[4], const float* quad) {
  if ((size_t)quad % 16) fail("a matrix is not aligned");
  const float* const* quads = exchange(quad);
  for (int matrix = 0; matrix < 4; matrix++) memcpy(&to[matrix], quads[8 * matrix + fibers::lane / 4] + fibers::lane % 4, 4);
}

inline float cut_to_tf32(unsigned bits) {
  float value;
  bits &= ~0x1fffu;
  memcpy(&value, &bits, 4);
  return value;
}

inline void multiply_matrices(float* upper, float* lower, const unsigned (&left)[4], const unsigned* right) {
  struct Fragments {
    float left[4], right[2];
  } own;
  for (int at = 0; at < 4; at++) own.left[at] = cut_to_tf32(left[at]);
  for (int at = 0; at < 2; at++) own.right[at] = cut_to_tf32(right[at]);
  const Fragments* lanes = exchange(own);
  for (int k = 0; k < 8; k++) {
    const float* rows = lanes[fibers::lane / 4 * 4 + k % 4].left + k / 4 * 2;
    for (int at = 0; at < 2; at++) {
      float factor = lanes[(fibers::lane % 4 * 2 + at) * 4 + k % 4].right[k / 4];
      upper[at] += rows[0] * factor;
      lower[at] += rows[1] * factor;
    }
  }
}
