package dev.oarlock.ops.tensor;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Named;
import dev.oarlock.ops.shared.Shapes;
import dev.oarlock.ops.shared.StridedView;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Ranges along some axes, with Python's rules for their ends.
 *
 * @param minusOneIsBeforeStart Paddle 2 stores x[::-1] with an end of -1
 */
public record Slicing(
    long[] axes,
    @Named({"decrease_axis", "decrease_axes"}) long[] droppedAxes,
    boolean minusOneIsBeforeStart) {

  StridedView view(TensorType whole, long[] starts, long[] ends, long[] steps) {
    TensorType x = axes.length == 0 ? whole : Shapes.withAnAxis(whole);
    if (starts.length != axes.length
        || ends.length != axes.length
        || (steps.length > 0 && steps.length != axes.length)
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
      int step =
          steps.length > 0 ? Math.clamp(steps[at], -Integer.MAX_VALUE, Integer.MAX_VALUE) : 1;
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
    return new StridedView(offset, shape, strides);
  }

  private static int bound(long index, int size, int step) {
    return Math.clamp(
        index < 0 ? index + size : index, step > 0 ? 0 : -1, step > 0 ? size : size - 1);
  }
}
