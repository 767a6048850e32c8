package dev.oarlock.ops.cpu.internal.tensor;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.cpu.shared.Described;
import dev.oarlock.ops.cpu.shared.Shapes;
import dev.oarlock.ops.cpu.shared.Walk;
import java.util.Arrays;
import java.util.List;

/** Broadcasts to a shape, in which -1 keeps the input's size. */
@Operator(
    name = "expand",
    inputs = {"x", "shape"})
public final class Expand implements ShapeRule, Kernel, Described.Strided {
  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = operands.type(0);
    long[] shape = operands.longs(1);
    boolean fits = shape.length >= x.rank();
    for (int back = 1; fits && back <= x.rank(); back++) {
      int axis = shape.length - back;
      shape[axis] = shape[axis] == -1 ? x.dim(-back) : shape[axis];
      fits = x.dim(-back) == 1 || x.dim(-back) == shape[axis];
    }
    if (!fits) {
      throw new BadInputException(
          x + " cannot be expanded to " + Arrays.toString(operands.longs(1)));
    }
    return List.of(x.withShape(shape));
  }

  @Override
  public Step plan(Planning planning) {
    return Walk.copying(view(planning));
  }

  @Override
  public Described.View view(Operands operands) {
    int[] shape = infer(operands).getFirst().shape();
    return new Described.View(
        0, shape, Shapes.broadcastStrides(operands.type(0).shape(), shape.length));
  }
}
