package dev.oarlock.ops.sequence;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.shared.Shapes;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** Looks up a row of a table for each id. The padding id gives zeros. */
@Operator(
    name = "embedding",
    inputs = {"x", "weight"})
public record Embedding(@Default("-1") long paddingIdx) implements PlainOperator {
  private static final long NO_PADDING = -1;

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType table = Checks.rank(2, operands.type(1));
    return List.of(
        Shapes.inserted(Checks.whole(operands.type(0)), -1, table.dim(1))
            .withDataType(table.dataType()));
  }

  @Override
  public void compute(Call call) {
    Tensor table = call.input(1);
    int rows = table.type().dim(0);
    long rowBytes = (long) table.type().dim(1) * table.dataType().byteSize();
    for (int at = 0; at < call.input(0).size(); at++) {
      long id = call.input(0).getLong(at);
      MemorySegment row = call.output(0).memory().asSlice(at * rowBytes, rowBytes);
      if (id == paddingIdx && paddingIdx != NO_PADDING) {
        row.fill((byte) 0);
      } else {
        row.copyFrom(table.memory().asSlice(Checks.index(id, rows) * rowBytes, rowBytes));
      }
    }
  }
}
