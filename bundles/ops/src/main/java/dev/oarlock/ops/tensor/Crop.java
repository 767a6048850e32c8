package dev.oarlock.ops.tensor;

import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.Shapes;
import dev.oarlock.ops.shared.Strided;
import dev.oarlock.ops.shared.StridedView;

/** Cuts out a block of some shape at some offsets. A size of -1 takes all that is left. */
@Operator(
    name = "crop",
    inputs = {"x", "shape", "offsets"})
public record Crop() implements Strided {
  @Override
  public StridedView view(Operands operands) {
    TensorType x = operands.type(0);
    long[] sizes = operands.longs(1);
    long[] offsets = operands.longs(2).length == 0 ? new long[x.rank()] : operands.longs(2);
    Checks.count("sizes", x.rank(), sizes.length);
    Checks.count("offsets", x.rank(), offsets.length);
    int[] shape = new int[x.rank()];
    int[] strides = Shapes.strides(x.shape());
    int start = 0;
    for (int axis = 0; axis < shape.length; axis++) {
      int offset = Checks.index(offsets[axis], x.dim(axis) + 1);
      int left = x.dim(axis) - offset;
      shape[axis] = sizes[axis] == -1 ? left : Checks.index(sizes[axis], left + 1);
      start += offset * strides[axis];
    }
    return new StridedView(start, shape, strides);
  }
}
