package dev.oarlock.ops.tensor;

import dev.oarlock.core.op.Attribute.Named;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Shapes;
import dev.oarlock.ops.shared.Strided;
import dev.oarlock.ops.shared.StridedView;

/** Reverses some axes. */
@Operator(name = "flip")
public record Flip(@Named("axis") long[] axes) implements Strided {

  @Override
  public StridedView view(Operands operands) {
    int[] shape = operands.type(0).shape();
    int[] strides = Shapes.strides(shape);
    int offset = 0;
    for (int axis : Shapes.axes(operands.type(0), axes).stream().toArray()) {
      offset += (shape[axis] - 1) * strides[axis];
      strides[axis] = -strides[axis];
    }
    return new StridedView(offset, shape, strides);
  }
}
