package dev.oarlock.ops.decomposition;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.IfOperator;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Shapes;
import java.util.List;

/** Determinants. {@code slogdet} stacks their signs and the logarithms of their sizes. */
@Operator(name = {"det", "slogdet"})
public record Determinant(@IfOperator("slogdet") boolean logarithm) implements MatrixOperator {
  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType batch = Matrices.batch(Matrices.square(operands.type(0)));
    return List.of(logarithm ? Shapes.inserted(batch, 0, 2) : batch);
  }

  @Override
  public void compute(Call call, int matrix) {
    Tensor out = call.output(0);
    Elimination lu = Elimination.of(call, Matrices.rows(call.input(0), matrix));
    double product = 1;
    double logarithms = 0;
    for (int at = 0; at < lu.pivots().length; at++) {
      double factor = lu.factors()[at][at] * (lu.pivots()[at] == at ? 1 : -1);
      product *= logarithm ? Math.signum(factor) : factor;
      logarithms += Math.log(Math.abs(factor));
    }
    out.setDouble(matrix, product);
    if (logarithm) {
      out.setDouble(out.size() / 2 + matrix, logarithms);
    }
  }
}
