package dev.oarlock.ops.tensor;

import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.shared.Walk;
import java.util.List;

/** Spreads each of some vectors along its own axis of a grid. */
@Operator(name = "meshgrid")
public record Meshgrid() implements PlainOperator {
  @Override
  public List<TensorType> infer(Operands operands) {
    int[] shape = operands.types(0).stream().mapToInt(TensorType::size).toArray();
    return operands.types(0).stream().map(vector -> vector.withShape(shape)).toList();
  }

  @Override
  public void compute(Call call) {
    int[] shape = call.output(0).shape();
    for (int axis = 0; axis < shape.length; axis++) {
      int[] strides = new int[shape.length];
      strides[axis] = 1;
      new Walk(shape, strides).copy(call, call.inputs(0).get(axis), 0, call.output(axis));
    }
  }
}
