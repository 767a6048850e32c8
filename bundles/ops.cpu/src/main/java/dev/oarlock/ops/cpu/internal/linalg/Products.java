package dev.oarlock.ops.cpu.internal.linalg;

import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Planning;
import dev.oarlock.ops.cpu.internal.CpuBackend;
import dev.oarlock.ops.cpu.internal.support.Ranges;
import dev.oarlock.ops.cpu.internal.tuned.MatrixProduct;
import java.util.stream.IntStream;

/** Batches of matrix products: on the micro-kernels for float32, and in plain loops otherwise. */
@FunctionalInterface
public interface Products {
  /** The tensors lie in native memory, and their shapes do not matter. */
  void run(Call call, Tensor left, Tensor right, Tensor out);

  /** Each matrix on the left is multiplied with the one at the same place on the right. */
  static Products pairwise(Planning planning, DataType type, MatrixProduct product, int count) {
    int[] indices = IntStream.range(0, count).toArray();
    return plan(planning, type, product, indices, indices);
  }

  /** The arrays give, for each product, which matrix of each side it takes. */
  static Products plan(
      Planning planning, DataType type, MatrixProduct product, int[] left, int[] right) {
    if (product.depth() == 0 || product.rows() == 0 || product.columns() == 0 || left.length == 0) {
      return (_, _, _, out) -> out.memory().fill((byte) 0);
    } else if (type == DataType.FLOAT32) {
      MatrixProduct.Prepared tuned =
          product.prepare(CpuBackend.cpuOf(planning), planning, left, right);
      return (call, x, y, out) -> tuned.run(call, x.memory(), y.memory(), out.memory());
    }
    int rows = product.rows();
    return (call, x, y, out) ->
        Ranges.forEach(
            call,
            left.length * rows,
            (long) product.depth() * product.columns(),
            (from, to) -> {
              for (int row = from; row < to; row++) {
                multiplyRow(
                    product, x, left[row / rows], row % rows, y, right[row / rows], out, row);
              }
            });
  }

  private static void multiplyRow(
      MatrixProduct product,
      Tensor x,
      int left,
      int row,
      Tensor y,
      int right,
      Tensor out,
      int outRow) {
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
