package dev.oarlock.ops.tensor;

import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.DynamicOperator;
import dev.oarlock.ops.shared.Shapes;
import dev.oarlock.ops.shared.Walk;
import dev.oarlock.ops.support.Copies;

/** The elements where a mask is true, in a row. Both are broadcast to each other. */
@Operator(
    name = "masked_select",
    inputs = {"x", "mask"})
public record MaskedSelect() implements DynamicOperator {

  @Override
  public void compute(Call call) {
    TensorType mask = Checks.of(DataType.BOOL, call.input(1).type());
    int[] shape = Shapes.broadcast(call.input(0).shape(), mask.shape());
    Tensor x = broadcast(call, call.input(0), shape);
    int[] positions = Nonzero.positions(broadcast(call, call.input(1), shape));
    Tensor out = Tensor.zeros(x.type().withShape(positions.length));
    for (int at = 0; at < positions.length; at++) {
      Copies.copy(x, positions[at], out, at, 1);
    }
    call.setOutput(0, out);
  }

  private static Tensor broadcast(Call call, Tensor tensor, int[] shape) {
    Tensor full = Tensor.zeros(tensor.type().withShape(shape));
    Walk.broadcasting(full.type(), tensor.type()).copy(call, tensor, 0, full);
    return full;
  }
}
