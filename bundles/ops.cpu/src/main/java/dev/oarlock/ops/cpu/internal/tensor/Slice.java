package dev.oarlock.ops.cpu.internal.tensor;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.graph.Node;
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
import java.util.BitSet;
import java.util.List;

/** Takes a range along some axes, with Python's rules for its ends. */
@Operator(
    name = {"slice", "strided_slice"},
    inputs = {"x", "starts", "ends", "strides?"})
public final class Slice implements ShapeRule, Kernel, Described.Strided {
  private final long[] axes;
  private final long[] droppedAxes;

  /** Paddle 2 stores x[::-1] with an end of -1. */
  private final boolean minusOneIsBeforeStart;

  public Slice(Node node) {
    axes = node.attributes().getLongs("axes");
    minusOneIsBeforeStart = node.attributes().getBoolean("minus_one_is_before_start", false);
    droppedAxes = node.attributes().getLongs("decrease_axis");
  }

  @Override
  public Described.View view(Operands operands) {
    TensorType x = operands.type(0);
    long[] starts = operands.longs(1);
    long[] ends = operands.longs(2);
    long[] steps = operands.longs(3);
    if (starts.length != axes.length
        || ends.length != axes.length
        || (operands.has(3) && steps.length != axes.length)
        || Shapes.axes(x, axes).cardinality() != axes.length) {
      throw new BadInputException(
          "the axes "
              + Arrays.toString(axes)
              + " must differ, and each have one start, end and step");
    }
    BitSet dropped = Shapes.axes(x, droppedAxes);
    int offset = 0;
    int[] shape = x.shape();
    int[] strides = Shapes.strides(shape);
    for (int at = 0; at < axes.length; at++) {
      int axis = x.axis(axes[at]);
      int size = x.dim(axis);
      int step = operands.has(3) ? Math.clamp(steps[at], -Integer.MAX_VALUE, Integer.MAX_VALUE) : 1;
      if (step == 0) {
        throw new BadInputException("a step is 0");
      }
      int start = bound(starts[at], size, step);
      // x[-1] is stored as the range from -1 to 0.
      int end =
          starts[at] == -1 && ends[at] == 0 && dropped.get(axis)
              ? size
              : bound(ends[at], size, step);
      end = minusOneIsBeforeStart && step < 0 && ends[at] == -1 ? -1 : end;
      shape[axis] = Math.max(0, Math.ceilDiv(end - start, step));
      offset += start * strides[axis];
      strides[axis] *= shape[axis] > 1 ? step : 0;
    }
    return new Described.View(offset, shape, strides);
  }

  private static int bound(long index, int size, int step) {
    return Math.clamp(
        index < 0 ? index + size : index, step > 0 ? 0 : -1, step > 0 ? size : size - 1);
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType selected = operands.type(0).withShape(view(operands).shape);
    BitSet dropped = Shapes.axes(selected, droppedAxes);
    TensorType result = Shapes.without(selected, dropped::get);
    if (result.size() != selected.size()) {
      throw new BadInputException(
          "the index "
              + Arrays.toString(operands.longs(1))
              + " is out of range for "
              + operands.type(0));
    }
    return List.of(result);
  }

  @Override
  public Step plan(Planning planning) {
    return Walk.copying(view(planning));
  }
}
