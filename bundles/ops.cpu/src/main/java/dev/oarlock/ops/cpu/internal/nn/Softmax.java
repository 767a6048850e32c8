package dev.oarlock.ops.cpu.internal.nn;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.cpu.internal.CpuBackend;
import dev.oarlock.ops.cpu.internal.support.Ranges;
import dev.oarlock.ops.cpu.internal.tuned.RowFunctions;
import dev.oarlock.ops.cpu.micro.Tile;
import dev.oarlock.ops.cpu.shared.Checks;
import java.util.List;

/** Softmax along one axis. */
@Operator(name = "softmax")
public final class Softmax implements ShapeRule, Kernel {

  private final int axis;

  public Softmax(Node node) {
    axis = node.attributes().getInt("axis", -1);
  }

  private static TensorType atLeastOneAxis(TensorType type) {
    return type.rank() == 0 ? type.withShape(1) : type;
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    atLeastOneAxis(operands.type(0)).axis(axis);
    return List.of(Checks.floating(operands.type(0)));
  }

  @Override
  public Step plan(Planning planning) {
    TensorType type = atLeastOneAxis(planning.type(0));
    int length = type.dim(axis);
    int inner = type.size(type.axis(axis) + 1, type.rank());
    planning.allowInPlace(0);
    if (inner == 1 && RowFunctions.take(type, length)) {
      return RowFunctions.softmax(CpuBackend.cpuOf(planning), planning, length);
    }
    return call -> {
      Tensor x = call.input(0);
      Tensor out = call.output(0);
      Ranges.forEach(
          call,
          type.size() / length,
          8L * length,
          (from, to) -> {
            double[] row = new double[length];
            for (int index = from; index < to; index++) {
              normalise(x, out, index / inner * length * inner + index % inner, inner, row);
            }
          });
    };
  }

  private static void normalise(Tensor x, Tensor out, int start, int step, double[] row) {
    double largest = Double.NEGATIVE_INFINITY;
    for (int at = 0; at < row.length; at++) {
      row[at] = x.getDouble(start + at * step);
      largest = Math.max(largest, row[at]);
    }
    double sum = 0;
    for (int at = 0; at < row.length; at++) {
      row[at] = Math.exp(Math.max(row[at] - largest, Tile.Row.LEAST_EXPONENT));
      sum += row[at];
    }
    for (int at = 0; at < row.length; at++) {
      out.setDouble(start + at * step, row[at] / sum);
    }
  }
}
