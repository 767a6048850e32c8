package dev.oarlock.ops.tensor;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.IfOperator;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Shapes;
import dev.oarlock.ops.shared.Strided;
import dev.oarlock.ops.shared.StridedView;
import java.util.Arrays;
import java.util.List;

/** Broadcasts to a shape, in which -1 keeps the input's size, or to another tensor's. */
@Operator(
    name = {"expand", "expand_as"},
    inputs = {"x", "shape_or_y?"})
public record Expand(@IfOperator("expand_as") boolean likeAnother, long[] targetShape)
    implements Strided {

  private long[] target(Operands operands) {
    return !operands.has(1)
        ? targetShape.clone()
        : likeAnother ? Shapes.widen(operands.type(1).shape()) : operands.longs(1);
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = operands.type(0);
    long[] shape = target(operands);
    boolean fits = shape.length >= x.rank();
    for (int back = 1; fits && back <= x.rank(); back++) {
      int axis = shape.length - back;
      shape[axis] = shape[axis] == -1 ? x.dim(-back) : shape[axis];
      fits = x.dim(-back) == 1 || x.dim(-back) == shape[axis];
    }
    if (!fits) {
      throw new BadInputException(
          x + " cannot be expanded to " + Arrays.toString(target(operands)));
    }
    return List.of(x.withShape(shape));
  }

  @Override
  public StridedView view(Operands operands) {
    int[] shape = infer(operands).getFirst().shape();
    return new StridedView(
        0, shape, Shapes.broadcastStrides(operands.type(0).shape(), shape.length));
  }
}
