package dev.oarlock.ops.indexing;

import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Named;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.shared.Shapes;
import dev.oarlock.ops.support.Each;
import dev.oarlock.ops.support.Order;
import java.util.List;

/** Where each value belongs in a sorted row: in the only one, or in its own. */
@Operator(
    name = "searchsorted",
    inputs = {"sorted_sequence", "values"})
public record SearchSorted(@Named("right") boolean afterEquals, boolean outInt32)
    implements PlainOperator {

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType rows = operands.type(0);
    TensorType values = operands.type(1);
    if (rows.rank() != 1) {
      Checks.type(
          Shapes.resized(values, values.axis(-1), rows.dim(-1)).withDataType(rows.dataType()),
          rows);
    }
    return List.of(values.withDataType(outInt32 ? DataType.INT32 : DataType.INT64));
  }

  @Override
  public void compute(Call call) {
    Tensor rows = call.input(0);
    Tensor values = call.input(1);
    int length = rows.type().dim(-1);
    int perRow = rows.type().rank() == 1 ? values.size() : values.type().dim(-1);
    Each.index(
        call,
        values.size(),
        16,
        at -> call.output(0).setLong(at, search(rows, at / perRow * length, length, values, at)));
  }

  private int search(Tensor rows, int start, int length, Tensor values, int index) {
    int low = 0;
    for (int high = length; low < high; ) {
      int middle = (low + high) >>> 1;
      if (Order.compare(rows, start + middle, values, index) < (afterEquals ? 1 : 0)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
