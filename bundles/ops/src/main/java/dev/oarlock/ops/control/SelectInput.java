package dev.oarlock.ops.control;

import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.DynamicOperator;

/** Picks the result of the branch that ran, in programs from before {@code if}. */
@Operator(
    name = "select_input",
    inputs = {"x", "mask"},
    cpuOnly = true)
public record SelectInput() implements DynamicOperator {

  @Override
  public void compute(Call call) {
    call.setOutput(0, Scalars.select(call.data(0), call.input(1)));
  }
}
