#include "layout.cuh"
#include "quads.cuh"

__device__ inline float apply_operation(int operation, float a, float b) {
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

// A thread takes a quad of the innermost axis, along which the inputs have these steps.
extern "C" __global__ void apply_pairs(const float* x, const float* y, float* out, int quads, int operation, int length,
                                       Divisor across, int x_step, int y_step, Layout layout) {
  if (thread_number() >= quads) return;
  int row = thread_number(), column = across.take(row) * 4;
  int first = row * length + column, count = length - column;
  Positions at = locate(layout, first);
  Quad a = load_quad(x + at.first, x_step, count), b = load_quad(y + at.second, y_step, count);
  EACH_LANE a.at[lane] = apply_operation(operation, a.at[lane], b.at[lane]);
  store_quad(out + first, 1, count, a);
}
