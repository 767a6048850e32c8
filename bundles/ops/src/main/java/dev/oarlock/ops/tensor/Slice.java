package dev.oarlock.ops.tensor;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.shared.Shapes;
import dev.oarlock.ops.shared.Strided;
import dev.oarlock.ops.shared.StridedView;
import dev.oarlock.ops.spi.Primitives;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Takes a range along some axes, with Python's rules for its ends. */
@Operator(
    name = {"slice", "strided_slice"},
    inputs = {"x", "starts", "ends", "strides?"})
public record Slice(Slicing slicing) implements Strided {

  @Override
  public StridedView view(Operands operands) {
    return slicing.view(operands.type(0), operands.longs(1), operands.longs(2), operands.longs(3));
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType selected = operands.type(0).withShape(view(operands).shape());
    BitSet dropped = Shapes.axes(selected, slicing.droppedAxes());
    TensorType result = Shapes.without(selected, dropped::get);
    if (result.size() != selected.size()) {
      throw new BadInputException(
          "the index %s is out of range for %s"
              .formatted(Arrays.toString(operands.longs(1)), operands.type(0)));
    }
    return List.of(result);
  }

  @Override
  public Step plan(Planning planning) {
    return Primitives.of(planning).copy(planning, view(planning));
  }
}
