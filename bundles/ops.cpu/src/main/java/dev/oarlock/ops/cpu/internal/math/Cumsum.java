package dev.oarlock.ops.cpu.internal.math;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.cpu.internal.support.Ranges;
import java.util.List;

/** Running sums along an axis. */
@Operator(
    name = "cumsum",
    inputs = {"x", "axis"})
public final class Cumsum implements ShapeRule, Kernel {
  private final boolean flatten;
  private final boolean exclusive;
  private final boolean reverse;

  public Cumsum(Node node) {
    flatten = node.attributes().getBoolean("flatten", false);
    exclusive = node.attributes().getBoolean("exclusive", false);
    reverse = node.attributes().getBoolean("reverse", false);
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = operands.type(0);
    return List.of(flatten ? x.withShape(x.size()) : x);
  }

  @Override
  public Step plan(Planning planning) {
    TensorType type =
        planning.outputType(0).rank() == 0 ? planning.type(0).withShape(1) : planning.outputType(0);
    int axis = type.axis(planning.scalar(1).getLong(0));
    int length = type.dim(axis);
    int inner = type.size(axis + 1, type.rank());
    return call ->
        Ranges.forEach(
            call,
            type.size() / length,
            length,
            (from, to) -> {
              for (int line = from; line < to; line++) {
                int start = line / inner * length * inner + line % inner;
                accumulate(
                    call.input(0),
                    call.output(0),
                    reverse ? start + (length - 1) * inner : start,
                    reverse ? -inner : inner,
                    length);
              }
            });
  }

  private void accumulate(Tensor x, Tensor out, int start, int step, int length) {
    double real = 0;
    long whole = 0;
    for (int done = 0, at = start; done < length; done++, at += step) {
      if (x.dataType().isFloating()) {
        out.setDouble(at, exclusive ? real : real + x.getDouble(at));
        real += x.getDouble(at);
      } else {
        out.setLong(at, exclusive ? whole : whole + x.getLong(at));
        whole += x.getLong(at);
      }
    }
  }
}
