package dev.oarlock.ops.decomposition;

import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.OneOf;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import java.util.Arrays;
import java.util.List;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.QRDecomposition;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.RealVector;

/** The QR decomposition, with LAPACK's signs. */
@Operator(
    name = "qr",
    outputs = {"q", "r"})
public record Qr(@OneOf({"reduced", "complete", "r"}) String mode) implements MatrixOperator {
  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = operands.type(0);
    int inner = mode.equals("complete") ? x.dim(-2) : Matrices.shorterSide(x);
    return List.of(
        mode.equals("r") ? x.withShape(0) : Matrices.each(x, x.dim(-2), inner),
        Matrices.each(x, inner, x.dim(-1)));
  }

  /** Q is built from the reflections, since Hipparchus would make it square however tall it is. */
  @Override
  public void compute(Call call, int matrix) {
    var qr = new QRDecomposition(Matrices.read(call.input(0), matrix));
    RealMatrix r = qr.getR();
    int rows = r.getRowDimension();
    RealVector[] q = new RealVector[mode.equals("r") ? 0 : call.output(0).type().dim(-1)];
    Arrays.setAll(q, _ -> new ArrayRealVector(rows));
    for (int column = 0; column < q.length; column++) {
      q[column].setEntry(column, 1);
    }
    for (int step = Math.min(rows, r.getColumnDimension()) - 1; step >= 0; step--) {
      call.checkCancelled();
      RealVector normal = qr.getH().getColumnVector(step);
      // LAPACK does not reflect a column that has only zeros below the diagonal.
      if (r.getEntry(step, step) == 0) {
        continue;
      } else if (normal.getSubVector(step + 1, rows - step - 1).getL1Norm() == 0) {
        r.setRowVector(step, r.getRowVector(step).mapMultiply(-1));
        continue;
      }
      for (RealVector column : q) {
        column.combineToSelf(1, -normal.dotProduct(column) / normal.getEntry(step), normal);
      }
    }
    Matrices.write(call.output(0), matrix, (row, column) -> q[column].getEntry(row));
    Matrices.write(call.output(1), matrix, r::getEntry);
  }
}
