package dev.oarlock.ops.tensor;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.PlainOperator;
import java.util.List;

/** Evenly spaced numbers, from a start up to an end. */
@Operator(
    name = "arange",
    inputs = {"start", "end", "step"},
    cpuOnly = true)
public record Arange(String dtype) implements PlainOperator {

  @Override
  public List<TensorType> infer(Operands operands) {
    double step = operands.scalar(2).getDouble(0);
    double count =
        Math.ceil((operands.scalar(1).getDouble(0) - operands.scalar(0).getDouble(0)) / step);
    if (!Double.isFinite(count)) {
      throw new BadInputException("a step of " + step + " does not lead from the start to the end");
    }
    return List.of(
        TensorType.of(
            DataType.named(dtype).orElse(operands.type(0).dataType()),
            new long[] {Math.max(0, (long) count)}));
  }

  @Override
  public void compute(Call call) {
    Tensor out = call.output(0);
    for (int at = 0; at < out.size(); at++) {
      if (out.dataType().isFloating()) {
        out.setDouble(at, call.input(0).getDouble(0) + at * call.input(2).getDouble(0));
      } else {
        out.setLong(at, call.input(0).getLong(0) + at * call.input(2).getLong(0));
      }
    }
  }
}
