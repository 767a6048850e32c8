package dev.oarlock.ops.decomposition;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Attribute.Named;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import java.util.List;
import org.hipparchus.linear.Array2DRowRealMatrix;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;

/** Whole powers of square matrices, and their inverses. */
@Operator(name = {"matrix_power", "inverse"})
public record MatrixPower(@Named("n") @Default("-1") int exponent) implements MatrixOperator {
  @Override
  public List<TensorType> infer(Operands operands) {
    return List.of(Matrices.square(operands.type(0)));
  }

  @Override
  public void compute(Call call, int matrix) {
    Tensor x = call.input(0);
    double[][] base = Matrices.rows(x, matrix);
    if (exponent < 0) {
      Elimination lu = Elimination.of(call, base).regular();
      base = MatrixUtils.createRealIdentityMatrix(base.length).getData();
      lu.solve(call, base, false);
    }
    RealMatrix power =
        new Array2DRowRealMatrix(base, false)
            .power(Math.abs(Math.max(exponent, -Integer.MAX_VALUE)));
    Matrices.write(call.output(0), matrix, power::getEntry);
  }
}
