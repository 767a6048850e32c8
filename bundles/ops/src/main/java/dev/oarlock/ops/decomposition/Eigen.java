package dev.oarlock.ops.decomposition;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.IfOperator;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.support.ComplexMath;
import dev.oarlock.ops.support.Each;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.hipparchus.complex.Complex;
import org.hipparchus.linear.EigenDecompositionNonSymmetric;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;

/**
 * The complex eigenvalues of real matrices, and their vectors of length 1. The order of the values
 * and the sign of a vector may differ from Paddle's.
 */
@Operator(
    name = {"eig", "eigvals"},
    outputs = {"eigenvalues", "eigenvectors"})
public record Eigen(@IfOperator("eig") boolean withVectors) implements MatrixOperator {
  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = Matrices.square(operands.type(0));
    return List.of(
        ComplexMath.complex(Matrices.each(x, x.dim(-1))),
        ComplexMath.complex(withVectors ? x : x.withShape(0)));
  }

  @Override
  public void compute(Call call, int index) {
    RealMatrix matrix = Matrices.finite(Matrices.read(call.input(0), index));
    int side = matrix.getRowDimension();
    // The library's thresholds are absolute, and it refuses a matrix of zeros.
    double norm = matrix.getNorm1();
    var eigen =
        new EigenDecompositionNonSymmetric(
            norm == 0
                ? MatrixUtils.createRealIdentityMatrix(side)
                : matrix.scalarMultiply(1 / norm),
            0x1p-52);
    for (int column = 0; column < side; column++) {
      store(call.output(0), index * side + column, eigen.getEigenvalue(column).multiply(norm));
      Complex[] vector =
          withVectors ? unit(eigen.getEigenvector(column).toArray()) : new Complex[0];
      for (int row = 0; row < vector.length; row++) {
        store(call.output(1), (index * side + row) * side + column, vector[row]);
      }
    }
  }

  /** As in LAPACK, the largest element becomes real. */
  private static Complex[] unit(Complex[] vector) {
    Complex largest = Collections.max(List.of(vector), Comparator.comparingDouble(Complex::norm));
    double length = Math.sqrt(Each.sum(vector.length, at -> Math.pow(vector[at].norm(), 2)));
    Complex factor = largest.conjugate().divide(largest.norm() * length);
    return Arrays.stream(vector).map(factor::multiply).toArray(Complex[]::new);
  }

  private static void store(Tensor out, int index, Complex value) {
    Matrices.writeRow(
        out.parts(), index, 2, part -> part == 0 ? value.getReal() : value.getImaginary());
  }
}
