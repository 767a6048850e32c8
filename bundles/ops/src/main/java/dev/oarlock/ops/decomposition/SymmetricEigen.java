package dev.oarlock.ops.decomposition;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Named;
import dev.oarlock.core.op.Attribute.OneOf;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import java.util.List;
import org.hipparchus.linear.EigenDecompositionSymmetric;

/** The eigenvalues of symmetric matrices in rising order, and their vectors, of either sign. */
@Operator(
    name = {"eigh", "eigvalsh"},
    outputs = {"eigenvalues", "eigenvectors"})
public record SymmetricEigen(@Named({"UPLO", "uplo"}) @OneOf({"L", "U"}) String triangle)
    implements MatrixOperator {
  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = Matrices.square(operands.type(0));
    return List.of(Matrices.each(x, x.dim(-1)), x);
  }

  @Override
  public void compute(Call call, int matrix) {
    Tensor x = call.input(0);
    var eigen =
        new EigenDecompositionSymmetric(
            Matrices.symmetric(x, matrix, triangle.equals("U")), 0, false);
    Matrices.writeRow(call.output(0), matrix, x.type().dim(-1), eigen::getEigenvalue);
    Matrices.write(call.output(1), matrix, eigen.getV()::getEntry);
  }
}
