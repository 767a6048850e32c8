#include "layout.cuh"

__device__ inline float combined(int operation, float a, float b) {
  switch (operation) {
    case 0: return a + b;
    case 1: return a - b;
    case 2: return a * b;
    case 3: return a / b;
    case 4: return a > b || a != a ? a : b;
    case 5: return a < b || a != a ? a : b;
    case 6: return powf(a, b);
    default: return a > 0 ? a : a * b;
  }
}

extern "C" __global__ void combine(const float* x, const float* y, float* out, int count, int operation, Layout layout) {
  if (thread_number() < count) {
    Positions at = locate(layout, thread_number());
    out[thread_number()] = combined(operation, x[at.first], y[at.second]);
  }
}
