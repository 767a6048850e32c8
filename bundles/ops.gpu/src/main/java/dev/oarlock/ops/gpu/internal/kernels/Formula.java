package dev.oarlock.ops.gpu.internal.kernels;

/** The functions of one number and up to two parameters, in the order of {@code formulas.cuh}. */
enum Formula {
  BIAS,
  PRELU,
  AFFINE,
  CLAMP,
  ADD,
  RELU,
  HARDSWISH,
  SIGMOID,
  SWISH,
  GELU,
  HARDSIGMOID,
  TANH,
  TANH_GELU,
  ABS,
  SQUARE,
  SQRT,
  RSQRT,
  EXP,
  LOG,
  ERF,
  FLOOR,
  POW;

  @SuppressWarnings("EnumOrdinal")
  int code() {
    return ordinal();
  }
}
