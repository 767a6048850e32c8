package dev.oarlock.ops.math;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.shared.Ranges;
import dev.oarlock.ops.support.ScatterMode;
import java.util.List;

/** The sum of several tensors of one type. */
@Operator(name = "add_n")
public record AddN() implements PlainOperator {
  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType first = operands.types(0).getFirst();
    for (TensorType term : operands.types(0)) {
      if (!Checks.of(first.dataType(), term).hasShapeOf(first)) {
        throw new BadInputException("the shapes of " + first + " and " + term + " differ");
      }
    }
    return List.of(first);
  }

  @Override
  public void compute(Call call) {
    Tensor out = call.output(0);
    out.memory().fill((byte) 0);
    for (Tensor term : call.inputs(0)) {
      Ranges.forEach(
          call,
          out.size(),
          1,
          (from, to) -> ScatterMode.ADD.apply(term, from, out, from, to - from));
    }
  }
}
