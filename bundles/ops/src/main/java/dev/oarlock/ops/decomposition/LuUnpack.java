package dev.oarlock.ops.decomposition;

import dev.oarlock.core.DataType;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** The permutation and the two triangles of a packed LU decomposition. */
@Operator(
    name = "lu_unpack",
    inputs = {"x", "pivots"},
    outputs = {"pmat", "l", "u"})
public record LuUnpack() implements MatrixOperator {
  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = operands.type(0);
    int side = Matrices.shorterSide(x);
    Checks.type(Matrices.each(x, side).withDataType(DataType.INT32), operands.type(1));
    return List.of(
        Matrices.each(x, x.dim(-2), x.dim(-2)),
        Matrices.each(x, x.dim(-2), side),
        Matrices.each(x, side, x.dim(-1)));
  }

  @Override
  public void compute(Call call, int matrix) {
    double[][] packed = Matrices.rows(call.input(0), matrix);
    int[] pivots = Elimination.pivots(call.input(1), matrix, packed.length);
    List<Integer> order = new ArrayList<>(IntStream.range(0, packed.length).boxed().toList());
    for (int at = 0; at < pivots.length; at++) {
      Collections.swap(order, at, pivots[at]);
    }
    Matrices.write(call.output(0), matrix, (row, column) -> order.get(column) == row ? 1 : 0);
    Matrices.write(
        call.output(1),
        matrix,
        (row, column) -> row > column ? packed[row][column] : row == column ? 1 : 0);
    Matrices.write(call.output(2), matrix, (row, column) -> row > column ? 0 : packed[row][column]);
  }
}
