package dev.oarlock.ops.decomposition;

import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import java.util.List;

/** The singular values alone, largest first. */
@Operator(name = "svdvals", outputs = "s")
public record SingularValues() implements MatrixOperator {
  @Override
  public List<TensorType> infer(Operands operands) {
    return List.of(Matrices.each(operands.type(0), Matrices.shorterSide(operands.type(0))));
  }

  @Override
  public void compute(Call call, int matrix) {
    double[] values = Svd.of(call.input(0), matrix).getSingularValues();
    Matrices.writeRow(call.output(0), matrix, values.length, at -> values[at]);
  }
}
