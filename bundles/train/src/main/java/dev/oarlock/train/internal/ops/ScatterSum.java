package dev.oarlock.train.internal.ops;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.oarlock.core.DataType;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import java.lang.foreign.MemorySegment;
import java.util.List;

/**
 * Adds each element at its position, counted from 1, of a tensor of zeros. Position 0 is nowhere.
 */
@Operator(
    name = "scatter_sum",
    inputs = {"x", "positions", "shape"},
    cpuOnly = true)
public final class ScatterSum implements PlainOperator {
  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = Checks.of(DataType.FLOAT32, operands.type(0));
    Checks.type(x.withDataType(DataType.INT32), operands.type(1));
    return List.of(x.withShape(operands.longs(2)));
  }

  @Override
  public void compute(Call call) {
    int size = call.input(0).size();
    MemorySegment x = call.input(0).memory();
    MemorySegment positions = call.input(1).memory();
    MemorySegment out = call.output(0).memory().fill((byte) 0);
    for (int at = 0; at < size; at++) {
      long target = positions.getAtIndex(JAVA_INT, at) - 1L;
      if (target >= 0) {
        out.setAtIndex(
            JAVA_FLOAT, target, out.getAtIndex(JAVA_FLOAT, target) + x.getAtIndex(JAVA_FLOAT, at));
      }
    }
  }
}
