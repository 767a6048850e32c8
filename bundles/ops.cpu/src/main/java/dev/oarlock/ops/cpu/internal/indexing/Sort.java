package dev.oarlock.ops.cpu.internal.indexing;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.cpu.internal.support.Moves;
import dev.oarlock.ops.cpu.internal.support.Ranges;
import dev.oarlock.ops.cpu.internal.support.Ranking;
import dev.oarlock.ops.cpu.shared.Shapes;
import java.util.List;
import java.util.function.IntBinaryOperator;

/** The first elements along an axis in sorted order, or all of them, with their positions. */
@Operator(
    name = {"topk", "argsort"},
    inputs = {"x", "k?"},
    outputs = {"out", "indices"})
public final class Sort implements ShapeRule, Kernel {
  private final long axis;
  private final boolean descending;

  public Sort(Node node) {
    axis = node.attributes().getLong("axis", -1);
    descending =
        node.operator().equals("topk")
            ? node.attributes().getBoolean("largest", true)
            : node.attributes().getBoolean("descending", false);
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = operands.type(0);
    long count = operands.has(1) ? operands.scalar(1).getLong(0) : x.dim(x.axis(axis));
    if (count > x.dim(x.axis(axis))) {
      throw new BadInputException(x + " has fewer than " + count + " elements along axis " + axis);
    }
    TensorType out = Shapes.resized(x, x.axis(axis), count);
    return List.of(out, out.withDataType(DataType.INT64));
  }

  @Override
  public Step plan(Planning planning) {
    TensorType type = planning.type(0);
    int length = type.dim(type.axis(axis));
    int count = planning.outputType(0).dim(type.axis(axis));
    int inner = type.size(type.axis(axis) + 1, type.rank());
    return call ->
        Ranges.forEach(
            call,
            type.size() / length,
            8L * length,
            (from, to) -> {
              for (int line = from; line < to; line++) {
                int start = line / inner * length * inner + line % inner;
                int[] best = Ranking.first(count, length, order(call.input(0), start, inner));
                for (int at = 0, target = line / inner * count * inner + line % inner;
                    at < count;
                    at++, target += inner) {
                  Moves.copy(call.input(0), start + best[at] * inner, call.output(0), target, 1);
                  call.output(1).setLong(target, best[at]);
                }
              }
            });
  }

  /** NaN counts as the largest, and -0 as 0. */
  private IntBinaryOperator order(Tensor x, int start, int step) {
    IntBinaryOperator rising =
        x.dataType().isFloating()
            ? (a, b) ->
                Double.compare(
                    x.getDouble(start + a * step) + 0.0, x.getDouble(start + b * step) + 0.0)
            : (a, b) -> Long.compare(x.getLong(start + a * step), x.getLong(start + b * step));
    return descending ? (a, b) -> rising.applyAsInt(b, a) : rising;
  }
}
