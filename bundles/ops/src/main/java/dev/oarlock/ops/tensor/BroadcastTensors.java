package dev.oarlock.ops.tensor;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.shared.Shapes;
import dev.oarlock.ops.shared.Walk;
import java.util.List;

/** Broadcasts some tensors to the shape that they have together. */
@Operator(name = "broadcast_tensors")
public record BroadcastTensors() implements PlainOperator {
  @Override
  public List<TensorType> infer(Operands operands) {
    int[] shape =
        operands.types(0).stream().map(TensorType::shape).reduce(new int[0], Shapes::broadcast);
    return operands.types(0).stream().map(type -> type.withShape(shape)).toList();
  }

  @Override
  public void compute(Call call) {
    for (int at = 0; at < call.inputs(0).size(); at++) {
      Tensor x = call.inputs(0).get(at);
      Walk.broadcasting(call.output(at).type(), x.type()).copy(call, x, 0, call.output(at));
    }
  }
}
