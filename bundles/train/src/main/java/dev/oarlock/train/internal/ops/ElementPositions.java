package dev.oarlock.train.internal.ops;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.oarlock.core.DataType;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import java.lang.foreign.MemorySegment;
import java.util.List;

/**
 * Numbers the elements of a shape, from 1. An operator that only moves elements, run on these,
 * tells {@link ScatterSum} where each came from.
 */
@Operator(name = "element_positions", inputs = "shape", cpuOnly = true)
public final class ElementPositions implements ShapeRule, Kernel {
  @Override
  public List<TensorType> infer(Operands operands) {
    return List.of(TensorType.of(DataType.INT32, operands.longs(0)));
  }

  @Override
  public Step plan(Planning planning) {
    int size = planning.outputType(0).size();
    return call -> {
      MemorySegment out = call.output(0).memory();
      for (int at = 0; at < size; at++) {
        out.setAtIndex(JAVA_INT, at, at + 1);
      }
    };
  }
}
