package dev.oarlock.ops.tensor;

import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.PlainOperator;
import java.util.List;

/** The identity matrix, which need not be square. */
@Operator(
    name = "eye",
    inputs = {"num_rows", "num_columns"},
    cpuOnly = true)
public record Eye(DataType dtype) implements PlainOperator {

  @Override
  public List<TensorType> infer(Operands operands) {
    long rows = operands.scalar(0).getLong(0);
    long columns = operands.scalar(1).getLong(0);
    return List.of(TensorType.of(dtype, new long[] {rows, columns == -1 ? rows : columns}));
  }

  @Override
  public void compute(Call call) {
    Tensor out = call.output(0);
    TensorType type = out.type();
    out.memory().fill((byte) 0);
    for (int at = 0; at < Math.min(type.dim(0), type.dim(1)); at++) {
      out.setLong(at * type.dim(1) + at, 1);
    }
  }
}
