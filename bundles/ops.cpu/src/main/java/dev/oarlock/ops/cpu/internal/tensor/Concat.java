package dev.oarlock.ops.cpu.internal.tensor;

import dev.oarlock.core.TensorType;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.cpu.internal.fusion.Lowerable;
import dev.oarlock.ops.cpu.internal.fusion.Lowering;
import dev.oarlock.ops.cpu.shared.Shapes;
import java.util.List;

/** Joins tensors along an axis that they have, or stacks them along a new one. */
@Operator(
    name = {"concat", "stack"},
    inputs = {"x", "axis?"})
public final class Concat implements ShapeRule, Kernel, Lowerable {
  private final boolean stacks;
  private final long storedAxis;

  public Concat(Node node) {
    stacks = node.operator().equals("stack");
    storedAxis = node.attributes().getLong("axis", 0);
  }

  private long axis(Operands operands) {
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

  @Override
  public boolean lower(Node node, Lowering lowering) {
    long axis =
        lowering
            .constant(node, 1)
            .filter(tensor -> tensor.size() == 1)
            .map(tensor -> tensor.getLong(0))
            .orElse(0L);
    if (stacks
        || (axis != 1 && axis != -3)
        || !node.inputs(0).stream().allMatch(lowering::isTunedImage)) {
      return false;
    }
    lowering.replaceByJoin(node);
    return true;
  }
}
