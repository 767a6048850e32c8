package dev.oarlock.ops.tensor;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.op.Attribute.IfOperator;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.shared.Joins;
import dev.oarlock.ops.shared.Shapes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Cuts a tensor along an axis: into equal parts, or into sections of which one may be -1. */
@Operator(
    name = {"split", "split_with_num"},
    inputs = {"x", "sections_or_axis", "axis?"})
public record Split(@IfOperator("split_with_num") boolean equalParts, Node node)
    implements ShapeRule, Kernel {

  /** The axis along which it cuts. */
  public int axis(Operands operands) {
    return operands.type(0).axis(operands.scalar(equalParts ? 1 : 2).getLong(0));
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = operands.type(0);
    int parts = node.results().size();
    int axis = axis(operands);
    long[] sections = equalParts ? new long[parts] : operands.longs(1);
    if (equalParts) {
      Arrays.fill(sections, x.dim(axis) / parts);
    }
    long rest = x.dim(axis);
    for (long section : sections) {
      rest -= Math.max(0, section);
    }
    List<TensorType> types = new ArrayList<>();
    for (long section : sections) {
      types.add(Shapes.resized(x, axis, section == -1 ? rest : section));
    }
    if (types.isEmpty() || !Joins.concatenated(types, axis).hasShapeOf(x)) {
      throw new BadInputException(
          "%s cannot be split along axis %s into %s"
              .formatted(x, axis, equalParts ? parts + " equal parts" : Arrays.toString(sections)));
    }
    return types;
  }

  @Override
  public Step plan(Planning planning) {
    int axis = axis(planning);
    return call -> Joins.split(call, node.results().size(), axis);
  }
}
