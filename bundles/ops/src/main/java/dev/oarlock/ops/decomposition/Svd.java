package dev.oarlock.ops.decomposition;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import java.util.List;
import org.hipparchus.linear.QRDecomposition;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.SingularValueDecomposition;

/** The singular value decomposition. The sign of each pair of vectors may differ from Paddle's. */
@Operator(
    name = "svd",
    outputs = {"u", "s", "vh"})
public record Svd(boolean fullMatrices) implements MatrixOperator {
  static SingularValueDecomposition of(Tensor x, int matrix) {
    return new SingularValueDecomposition(Matrices.finite(Matrices.read(x, matrix)));
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = operands.type(0);
    int side = Matrices.shorterSide(x);
    return List.of(
        Matrices.each(x, x.dim(-2), fullMatrices ? x.dim(-2) : side),
        Matrices.each(x, side),
        Matrices.each(x, fullMatrices ? x.dim(-1) : side, x.dim(-1)));
  }

  @Override
  public void compute(Call call, int matrix) {
    SingularValueDecomposition svd = of(call.input(0), matrix);
    double[] values = svd.getSingularValues();
    Matrices.write(call.output(0), matrix, completed(svd.getU())::getEntry);
    Matrices.writeRow(call.output(1), matrix, values.length, at -> values[at]);
    Matrices.write(call.output(2), matrix, completed(svd.getV()).transpose()::getEntry);
  }

  private RealMatrix completed(RealMatrix columns) {
    if (!fullMatrices || columns.isSquare()) {
      return columns;
    }
    RealMatrix basis = new QRDecomposition(columns).getQ().copy();
    basis.setSubMatrix(columns.getData(), 0, 0);
    return basis;
  }
}
