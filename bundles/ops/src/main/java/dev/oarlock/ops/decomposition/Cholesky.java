package dev.oarlock.ops.decomposition;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import java.util.List;
import org.hipparchus.linear.CholeskyDecomposition;

/** The triangular root of positive definite matrices. */
@Operator(name = "cholesky")
public record Cholesky(boolean upper) implements MatrixOperator {
  @Override
  public List<TensorType> infer(Operands operands) {
    return List.of(Matrices.square(operands.type(0)));
  }

  @Override
  public void compute(Call call, int matrix) {
    Tensor x = call.input(0);
    var root = new CholeskyDecomposition(Matrices.symmetric(x, matrix, upper), 0, 0);
    Matrices.write(call.output(0), matrix, (upper ? root.getLT() : root.getL())::getEntry);
  }
}
