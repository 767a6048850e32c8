package dev.oarlock.ops.gpu.internal.kernels;

import dev.oarlock.core.TensorType;
import dev.oarlock.ops.gpu.internal.kernels.Product.Places;
import dev.oarlock.ops.linalg.Matmul;
import dev.oarlock.ops.shared.Shapes;
import dev.oarlock.ops.shared.Walk;
import dev.oarlock.ops.spi.Gemm;
import java.util.Arrays;

/** A matmul as a {@link Product}: the second input is an image of one line. */
final class MatrixProduct {
  private MatrixProduct() {}

  static Product of(Matmul matmul, TensorType x, TensorType y) {
    Gemm gemm = matmul.product(x, y);
    boolean flipX = gemm.transposeLeft();
    boolean flipY = gemm.transposeRight();
    int depth = gemm.depth();
    int columns = gemm.columns();
    // Against a single matrix, the batch is only more rows.
    int rowAxes = y.rank() <= 2 && !flipX ? x.rank() : Math.min(2, x.rank());
    int rows = flipX ? gemm.rows() : x.size(x.rank() - rowAxes, x.rank() - 1);
    TensorType left = Shapes.without(x, axis -> axis >= x.rank() - rowAxes);
    TensorType right = Shapes.without(y, axis -> axis >= y.rank() - 2);
    Walk matrices =
        Walk.broadcasting(
            left.withShape(Shapes.broadcast(left.shape(), right.shape())), left, right);
    return new Product(
        new Walk(
            matrices.shape(),
            times(matrices.strides(0), rows * depth),
            times(matrices.strides(1), depth * columns)),
        new Product.Left(flipX ? 1 : depth, 0, flipX ? rows : 1, false),
        Product.Right.pointwise(
            new Structs.Image(1, depth, 1, columns, 0, flipY ? 1 : columns, 0, flipY ? depth : 1)),
        new Product.Out(
            Places.line(rows, columns),
            Places.line(columns, 1),
            rows * columns,
            columns % Structs.QUAD == 0,
            true));
  }

  private static int[] times(int[] strides, int size) {
    return Arrays.stream(strides).map(stride -> stride * size).toArray();
  }
}
