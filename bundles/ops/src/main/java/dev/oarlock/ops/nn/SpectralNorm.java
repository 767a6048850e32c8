package dev.oarlock.ops.nn;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.Lines;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.support.Each;
import java.util.List;
import java.util.stream.IntStream;
import org.hipparchus.linear.Array2DRowRealMatrix;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.RealVector;

/** Divides a weight by its largest singular value, as estimated from two stored vectors. */
@Operator(
    name = "spectral_norm",
    inputs = {"weight", "u", "v"})
public record SpectralNorm(int dim, @Default("1") int powerIters, @Default("1e-12") double eps)
    implements PlainOperator {
  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType weight = Checks.floating(operands.type(0));
    Checks.count("rows", weight.dim(dim), operands.type(1).size());
    Checks.count("columns", Lines.of(weight, dim).count(), operands.type(2).size());
    return List.of(weight);
  }

  @Override
  public void compute(Call call) {
    Tensor weight = call.input(0);
    Lines columns = Lines.of(weight.type(), dim);
    RealMatrix matrix = new Array2DRowRealMatrix(columns.length(), columns.count());
    for (int row = 0; row < columns.length(); row++) {
      for (int column = 0; column < columns.count(); column++) {
        matrix.setEntry(row, column, weight.getDouble(columns.index(column, row)));
      }
    }
    RealVector u = vector(call.input(1));
    RealVector v = vector(call.input(2));
    for (int round = 0; round < powerIters; round++) {
      call.checkCancelled();
      v = unit(matrix.preMultiply(u));
      u = unit(matrix.operate(v));
    }
    double largest = u.dotProduct(matrix.operate(v));
    Each.output(call, 1, at -> weight.getDouble(at) / largest);
  }

  private static RealVector vector(Tensor x) {
    return new ArrayRealVector(IntStream.range(0, x.size()).mapToDouble(x::getDouble).toArray());
  }

  private RealVector unit(RealVector vector) {
    return vector.mapDivide(vector.getNorm() + eps);
  }
}
