package dev.oarlock.ops.nn;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.Functions;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.shared.Ranges;
import dev.oarlock.ops.shared.Shapes;
import java.util.List;

/** One tensor gated by the swish of another, or the second half of each row by its first. */
@Operator(
    name = "swiglu",
    inputs = {"x", "y?"})
public record Swiglu() implements PlainOperator {
  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = Checks.floating(operands.type(0));
    return List.of(
        operands.has(1)
            ? Checks.type(x, operands.type(1))
            : Shapes.resized(x, x.axis(-1), Checks.quotient(x.dim(-1), 2)));
  }

  @Override
  public void compute(Call call) {
    int half = call.inputs(1).isEmpty() ? call.output(0).type().dim(-1) : 0;
    Ranges.forEach(
        call,
        call.output(0).size(),
        8,
        (from, to) -> {
          Tensor gates = call.input(0);
          Tensor values = call.input(half == 0 ? 1 : 0);
          for (int at = from; at < to; at++) {
            int gate = half == 0 ? at : at + at / half * half;
            call.output(0)
                .setDouble(
                    at, Functions.swish(gates.getDouble(gate)) * values.getDouble(gate + half));
          }
        });
  }
}
