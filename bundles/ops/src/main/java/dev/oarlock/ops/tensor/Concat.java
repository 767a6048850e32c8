package dev.oarlock.ops.tensor;

import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.IfOperator;
import dev.oarlock.core.op.Attribute.Named;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.shared.Joins;
import dev.oarlock.ops.shared.Shapes;
import java.util.List;

/** Joins tensors along an axis that they have, or stacks them along a new one. */
@Operator(
    name = {"concat", "stack"},
    inputs = {"x", "axis?"})
public record Concat(@IfOperator("stack") boolean stacks, @Named("axis") long storedAxis)
    implements ShapeRule, Kernel {

  /** The axis along which the parts are joined, which may count from the end. */
  public long axis(Operands operands) {
    return operands.has(1) ? operands.scalar(1).getLong(0) : storedAxis;
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    return List.of(
        stacks
            ? Joins.stacked(operands.types(0), axis(operands))
            : Joins.concatenated(
                operands.types(0).stream().map(Shapes::withAnAxis).toList(), axis(operands)));
  }

  @Override
  public Step plan(Planning planning) {
    long axis = axis(planning);
    return call -> Joins.join(call, call.inputs(0), call.output(0), axis);
  }
}
