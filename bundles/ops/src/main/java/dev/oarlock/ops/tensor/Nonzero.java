package dev.oarlock.ops.tensor;

import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.DynamicOperator;
import java.util.stream.IntStream;

/** The coordinates of the elements that are not 0, one row each. */
@Operator(name = "nonzero", inputs = "condition")
public record Nonzero() implements DynamicOperator {

  /** The indices of the elements that are not 0, in rising order. */
  public static int[] positions(Tensor tensor) {
    return IntStream.range(0, tensor.size()).filter(at -> tensor.getDouble(at) != 0).toArray();
  }

  @Override
  public void compute(Call call) {
    int[] shape = call.input(0).shape();
    int[] positions = positions(call.input(0));
    Tensor out = Tensor.zeros(TensorType.of(DataType.INT64, positions.length, shape.length));
    for (int row = 0; row < positions.length; row++) {
      for (int axis = shape.length - 1, rest = positions[row]; axis >= 0; axis--) {
        out.setLong(row * shape.length + axis, rest % shape[axis]);
        rest /= shape[axis];
      }
    }
    call.setOutput(0, out);
  }
}
