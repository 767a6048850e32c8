package dev.oarlock.ops.decomposition;

import dev.oarlock.core.DataType;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import java.util.List;

/** The LU decomposition, packed as LAPACK packs it. */
@Operator(
    name = "lu",
    outputs = {"out", "pivots", "infos"})
public record Lu() implements MatrixOperator {
  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = operands.type(0);
    return List.of(
        x,
        Matrices.each(x, Matrices.shorterSide(x)).withDataType(DataType.INT32),
        Matrices.batch(x).withDataType(DataType.INT32));
  }

  @Override
  public void compute(Call call, int matrix) {
    Elimination lu = Elimination.of(call, Matrices.rows(call.input(0), matrix));
    Matrices.write(call.output(0), matrix, (row, column) -> lu.factors()[row][column]);
    Matrices.writeRow(call.output(1), matrix, lu.pivots().length, at -> lu.pivots()[at] + 1);
    call.output(2).setLong(matrix, lu.firstZero());
  }
}
