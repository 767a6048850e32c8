package dev.oarlock.ops.support;

import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.op.Planning;
import dev.oarlock.ops.spi.Gemm;
import dev.oarlock.ops.spi.Primitives;
import java.util.Optional;
import java.util.stream.IntStream;

/** Batches of matrix products: by the backend for float32, and in plain loops otherwise. */
public final class BatchedGemm {
  private BatchedGemm() {}

  /** Each matrix on the left is multiplied with the one at the same place on the right. */
  public static Primitives.Product pairwise(
      Planning planning, DataType type, Gemm product, int count) {
    int[] indices = IntStream.range(0, count).toArray();
    return plan(planning, type, product, indices, indices);
  }

  /** The arrays give, for each product, which matrix of each side it takes. */
  public static Primitives.Product plan(
      Planning planning, DataType type, Gemm product, int[] left, int[] right) {
    if (product.depth() == 0 || product.rows() == 0 || product.columns() == 0 || left.length == 0) {
      return (_, _, _, out) -> out.memory().fill((byte) 0);
    }
    Optional<Primitives.Product> tuned =
        type == DataType.FLOAT32
            ? Primitives.of(planning).gemm(planning, product, left, right)
            : Optional.empty();
    if (tuned.isPresent()) {
      return tuned.get();
    }
    int rows = product.rows();
    return (call, x, y, out) ->
        Each.index(
            call,
            left.length * rows,
            (long) product.depth() * product.columns(),
            row ->
                multiplyRow(
                    product, x, left[row / rows], row % rows, y, right[row / rows], out, row));
  }

  private static void multiplyRow(
      Gemm product, Tensor x, int left, int row, Tensor y, int right, Tensor out, int outRow) {
    int depth = product.depth();
    int columns = product.columns();
    int xStart = left * product.rows() * depth + (product.transposeLeft() ? row : row * depth);
    int xStep = product.transposeLeft() ? product.rows() : 1;
    int yStep = product.transposeRight() ? 1 : columns;
    for (int column = 0; column < columns; column++) {
      int yStart = right * depth * columns + (product.transposeRight() ? column * depth : column);
      if (out.dataType().isFloating()) {
        double sum = 0;
        for (int k = 0; k < depth; k++) {
          sum += x.getDouble(xStart + k * xStep) * y.getDouble(yStart + k * yStep);
        }
        out.setDouble(outRow * columns + column, sum);
      } else {
        long sum = 0;
        for (int k = 0; k < depth; k++) {
          sum += x.getLong(xStart + k * xStep) * y.getLong(yStart + k * yStep);
        }
        out.setLong(outRow * columns + column, sum);
      }
    }
  }
}
