package dev.oarlock.ops.cpu.internal.math;

import dev.oarlock.core.DataType;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import java.util.List;

/** True where the element is 0. */
@Operator(name = "logical_not")
public final class LogicalNot implements ShapeRule, Kernel {
  @Override
  public List<TensorType> infer(Operands operands) {
    return List.of(operands.type(0).withDataType(DataType.BOOL));
  }

  @Override
  public Step plan(Planning planning) {
    return Elementwise.plan(planning, x -> x == 0 ? 1 : 0, null);
  }
}
