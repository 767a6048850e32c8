package dev.oarlock.ops.cpu.internal.math;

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
