package dev.oarlock.ops.control;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.DynamicOperator;

/** Passes a value on if a condition holds, and else ends the run. */
@Operator(
    name = "assert",
    inputs = {"condition", "value"},
    cpuOnly = true)
public record Assertion() implements DynamicOperator {

  @Override
  public void compute(Call call) {
    if (Scalars.of(call.input(0)) == 0) {
      throw new BadInputException("an assertion of the model does not hold");
    }
    call.setOutput(0, call.data(1).getFirst());
  }
}
