package dev.oarlock.train.internal.ops;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.oarlock.core.DataType;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.PlainOperator;
import java.lang.foreign.MemorySegment;
import java.util.List;

/**
 * Numbers the elements of a shape, from 1. An operator that only moves elements, run on these,
 * tells {@link ScatterSum} where each came from.
 */
@Operator(name = "element_positions", inputs = "shape", cpuOnly = true)
public final class ElementPositions implements PlainOperator {
  @Override
  public List<TensorType> infer(Operands operands) {
    return List.of(TensorType.of(DataType.INT32, operands.longs(0)));
  }

  @Override
  public void compute(Call call) {
    int size = call.output(0).size();
    MemorySegment out = call.output(0).memory();
    for (int at = 0; at < size; at++) {
      out.setAtIndex(JAVA_INT, at, at + 1);
    }
  }
}
