package dev.oarlock.ops.cpu.emit.generate;

/** The vector operations of the form d = f(d, a, b). */
public enum Op {
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  /** Gives NaN if b is; a must be a number. */
  MAX,
  MIN,
  /** Gives b if a is NaN; b must be a number. */
  MAX_NUMBER,
  MIN_NUMBER,
  /** Sizes keep their order as integers, NaN is the largest, and more ports can compare them. */
  MAX_INTEGERS,
  MIN_INTEGERS,
  /** Only asked for Winograd's inner product, like the next. */
  ADD_INTEGERS,
  /** In each lane, the sum of the products of its two 16-bit integers */
  PAIR_PRODUCTS,
  AND,
  XOR,
  /** The lanes of b that the low bits of a name. Only asked of vectors of 16 lanes. */
  LOOK_UP,
  /** Within each four lanes: the first two of a and of b in turns */
  INTERLEAVE_LOWER,
  INTERLEAVE_UPPER,
  /** Within each four lanes: the first two of a, then those of b */
  LOWER_PAIRS,
  UPPER_PAIRS,
  /** d + a * b */
  ADD_PRODUCT,
  /** d - a * b */
  SUBTRACT_PRODUCT,
  /** d * a + b, rounded once */
  SCALE_AND_ADD,
  /** The same, rounded twice where that is faster */
  SCALE_THEN_ADD
}
