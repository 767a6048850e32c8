package dev.oarlock.ops.gpu.internal.kernels;

/**
 * What multiplies the tiles, and the nanoseconds that a multiprocessor spends on a block. Only
 * their proportions matter. They are worked out for an H100, and not measured.
 *
 * @param prefix of its functions' names
 * @param term for each multiply-add
 * @param fetch for each element of a slice
 * @param sum for each sum's way through the epilogue
 * @param slice for which a block waits for each slice, while others may work
 * @param block the same, for its start and end
 */
record Arithmetic(
    String prefix, double term, double fetch, double sum, double slice, double block) {
  static final Arithmetic FLOAT32 = new Arithmetic("float32", 0.005, 0.033, 0.12, 300, 1500);
  static final Arithmetic TF32 = new Arithmetic("tf32", 0.0009, 0.066, 0.12, 300, 1500);
}
