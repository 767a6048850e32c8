#pragma once
#include "layout.cuh"
#include "unary_functions.cuh"

// Filled by FusedLayer.java. Each channel has `parameters` floats, which the stages take in order.
struct Epilogue {
  int count, parameters, stages[8];
};

template <int STAGE, int COUNT, class Parameter>
__device__ inline void apply_to_all(float (&x)[COUNT], const float (&operand)[COUNT], Parameter parameter, int& next) {
  float a[COUNT] = {}, b[COUNT] = {};
  if (STAGE <= CLAMP) parameter(next++, a);
  if (STAGE == AFFINE || STAGE == CLAMP) parameter(next++, b);
  EACH(at, COUNT) x[at] = apply_stage(STAGE, x[at], STAGE == ADD ? operand[at] : a[at], b[at]);
}

// Each stage is looked up once for all the values. `parameter(number, values)` gives each its channel's.
template <int COUNT, class Parameter>
__device__ inline void apply_epilogue(const Epilogue& epilogue, float (&x)[COUNT], const float (&operand)[COUNT],
                                      Parameter parameter) {
#pragma unroll 1
  for (int at = 0, next = 0; at < epilogue.count; at++) {
    switch (epilogue.stages[at]) {
      case BIAS: apply_to_all<BIAS>(x, operand, parameter, next); break;
      case PRELU: apply_to_all<PRELU>(x, operand, parameter, next); break;
      case AFFINE: apply_to_all<AFFINE>(x, operand, parameter, next); break;
      case CLAMP: apply_to_all<CLAMP>(x, operand, parameter, next); break;
      case ADD: apply_to_all<ADD>(x, operand, parameter, next); break;
      case RELU: apply_to_all<RELU>(x, operand, parameter, next); break;
      case HARDSWISH: apply_to_all<HARDSWISH>(x, operand, parameter, next); break;
      case SIGMOID: apply_to_all<SIGMOID>(x, operand, parameter, next); break;
      case SWISH: apply_to_all<SWISH>(x, operand, parameter, next); break;
      default: apply_to_all<GELU>(x, operand, parameter, next);
    }
  }
}

// For values of one channel.
template <int COUNT>
__device__ inline void apply_epilogue(const Epilogue& epilogue, float (&x)[COUNT], const float (&operand)[COUNT],
                                      const float* parameters, int channel) {
  apply_epilogue(epilogue, x, operand, [&](int number, float (&values)[COUNT]) {
    float value = parameters[channel * epilogue.parameters + number];
    EACH(at, COUNT) values[at] = value;
  });
}

struct Splits {
  int outputs, sums, splits;
  Divisor channels, inner;
};

// Adds the parts of a split product, and applies the epilogue, whose operand may be broadcast.
extern "C" __global__ void finish_layer(const float* __restrict__ parts, float* out, const float* parameters,
                                        const float* operand, const __grid_constant__ Epilogue epilogue, Layout layout,
                                        Splits counts) {
  if (thread_number() >= counts.outputs) return;
  Positions at = locate(layout, thread_number());
  float sum[1] = {}, other[1] = {operand ? operand[at.second] : 0};
#pragma unroll 8
  for (int split = 0; split < counts.splits; split++) sum[0] += parts[(long long)split * counts.sums + at.first];
  int plane = counts.inner.quotient(at.first);
  apply_epilogue(epilogue, sum, other, parameters, counts.channels.take(plane));
  out[thread_number()] = sum[0];
}
