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
import dev.oarlock.ops.cpu.internal.support.Shapes;
import dev.oarlock.ops.cpu.internal.support.Walk;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Takes a range along some axes, with Python's rules for its ends. */
@Operator(
    name = {"slice", "strided_slice"},
    inputs = {"x", "starts", "ends", "strides?"})
public final class Slice implements ShapeRule, Kernel {
  private final long[] axes;
  private final long[] droppedAxes;

  /** Paddle 2 stores x[::-1] with an end of -1. */
  private final boolean minusOneIsBeforeStart;

  /** The selection as a view of the input. */
  private static final class Selection {
    int offset;
    int[] shape = {};
    int[] strides = {};
  }

  public Slice(Node node) {
    axes = node.attributes().getLongs("axes");
    minusOneIsBeforeStart = node.attributes().getBoolean("minus_one_is_before_start", false);
    droppedAxes = node.attributes().getLongs("decrease_axis");
  }

  private Selection select(Operands operands) {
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
    Selection selection = new Selection();
    selection.shape = x.shape();
    selection.strides = Shapes.strides(x.shape());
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
      selection.shape[axis] = Math.max(0, Math.ceilDiv(end - start, step));
      selection.offset += start * selection.strides[axis];
      selection.strides[axis] *= selection.shape[axis] > 1 ? step : 0;
    }
    return selection;
  }

  private static int bound(long index, int size, int step) {
    return Math.clamp(
        index < 0 ? index + size : index, step > 0 ? 0 : -1, step > 0 ? size : size - 1);
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType selected = operands.type(0).withShape(select(operands).shape);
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
    Selection selection = select(planning);
    Walk walk = new Walk(selection.shape, selection.strides);
    return call -> walk.copy(call, call.input(0), selection.offset, call.output(0));
  }
}
