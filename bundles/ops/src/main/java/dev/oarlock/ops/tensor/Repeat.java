package dev.oarlock.ops.tensor;

import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Shapes;
import dev.oarlock.ops.shared.Strided;
import dev.oarlock.ops.shared.StridedView;
import java.util.List;
import java.util.stream.IntStream;

/** Repeats a whole tensor along each axis. */
@Operator(
    name = "tile",
    inputs = {"x", "repeat_times"})
public record Repeat() implements Strided {
  /** Each axis is two: how often it is repeated, then its size. */
  private static long[] pairs(Operands operands) {
    int[] shape = operands.type(0).shape();
    long[] times = operands.longs(1);
    long[] pairs = new long[2 * Math.max(shape.length, times.length)];
    for (int back = 1; 2 * back <= pairs.length; back++) {
      pairs[pairs.length - 2 * back] = back <= times.length ? times[times.length - back] : 1;
      pairs[pairs.length - 2 * back + 1] = back <= shape.length ? shape[shape.length - back] : 1;
    }
    return pairs;
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType paired = operands.type(0).withShape(pairs(operands));
    return List.of(
        paired.withShape(
            IntStream.range(0, paired.rank() / 2)
                .map(axis -> paired.size(2 * axis, 2 * axis + 2))
                .toArray()));
  }

  @Override
  public StridedView view(Operands operands) {
    int[] shape = operands.type(0).withShape(pairs(operands)).shape();
    int[] strides = Shapes.broadcastStrides(operands.type(0).shape(), shape.length / 2);
    return new StridedView(
        0,
        shape,
        IntStream.range(0, shape.length)
            .map(axis -> axis % 2 == 0 ? 0 : strides[axis / 2])
            .toArray());
  }
}
