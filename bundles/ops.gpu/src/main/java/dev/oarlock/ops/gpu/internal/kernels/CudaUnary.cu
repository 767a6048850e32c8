#include "formulas.cuh"
#include "layout.cuh"

__device__ inline float apply_formula(int formula, float x, float a, float b) {
  switch (formula) {
    case HARDSIGMOID: return clamped(x * a + b, 0, 1);
    case TANH: return tanhf(x);
    case TANH_GELU: return 0.5f * x * (1 + tanhf(0.79788456f * (x + 0.044715f * x * x * x)));
    case ABS: return fabsf(x);
    case SQUARE: return x * x;
    case SQRT: return sqrtf(x);
    case RSQRT: return 1 / sqrtf(x);
    case EXP: return expf(x);
    case LOG: return logf(x);
    case ERF: return erff(x);
    case FLOOR: return floorf(x);
    case POW: return powf(x, a);
    default: return apply_stage(formula, x, a, b);
  }
}

extern "C" __global__ void apply_each(const float* x, float* out, int count, int formula, float a, float b) {
  if (thread_number() < count) out[thread_number()] = apply_formula(formula, x[thread_number()], a, b);
}
