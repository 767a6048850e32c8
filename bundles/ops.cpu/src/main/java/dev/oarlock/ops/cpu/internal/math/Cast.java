package dev.oarlock.ops.cpu.internal.math;

/** Converts the element type. */
@Operator(name = "cast")
public final class Cast implements ShapeRule, Kernel {
  private final DataType target;

  public Cast(Node node) {
    target = node.attributes().getDataType("dtype", DataType.FLOAT32);
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    return List.of(operands.type(0).withDataType(target));
  }

  @Override
  public Step plan(Planning planning) {
    DataType source = planning.type(0).dataType();
    if (source == target) {
      return planning.view();
    }
    return source.isFloating() ? Elementwise.plan(planning, x -> x, null) : Elementwise.planExact(planning, x -> x);
  }
}
