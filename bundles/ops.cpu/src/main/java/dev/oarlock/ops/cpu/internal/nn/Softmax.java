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
import dev.oarlock.ops.cpu.internal.support.Lines;
import dev.oarlock.ops.cpu.internal.support.Ranges;
import dev.oarlock.ops.cpu.internal.tuned.RowFunctions;
import dev.oarlock.ops.cpu.micro.Tile;
import dev.oarlock.ops.cpu.shared.Checks;
import java.util.List;

/** Softmax along one axis, or its logarithm. */
@Operator(name = {"softmax", "log_softmax"})
public final class Softmax implements ShapeRule, Kernel {
  private final int axis;
  private final boolean logarithm;

  public Softmax(Node node) {
    axis = node.attributes().getInt("axis", -1);
    logarithm = node.operator().equals("log_softmax");
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    Lines.of(operands.type(0), axis);
    return List.of(Checks.floating(operands.type(0)));
  }

  @Override
  public Step plan(Planning planning) {
    Lines lines = Lines.of(planning.type(0), axis);
    planning.allowInPlace(0);
    if (!logarithm && lines.step() == 1 && RowFunctions.take(planning.type(0), lines.length())) {
      return RowFunctions.softmax(CpuBackend.cpuOf(planning), planning, lines.length());
    }
    return call -> {
      Tensor x = call.input(0);
      Tensor out = call.output(0);
      Ranges.forEach(
          call,
          lines.count(),
          8L * lines.length(),
          (from, to) -> {
            double[] row = new double[lines.length()];
            for (int line = from; line < to; line++) {
              normalise(x, out, lines.start(line), lines.step(), row);
            }
          });
    };
  }

  private void normalise(Tensor x, Tensor out, int start, int step, double[] row) {
    double largest = Double.NEGATIVE_INFINITY;
    for (int at = 0; at < row.length; at++) {
      row[at] = x.getDouble(start + at * step);
      largest = Math.max(largest, row[at]);
    }
    double sum = 0;
    for (int at = 0; at < row.length; at++) {
      double shifted = Math.max(row[at] - largest, Tile.Row.LEAST_EXPONENT);
      double power = Math.exp(shifted);
      row[at] = logarithm ? shifted : power;
      sum += power;
    }
    double term = logarithm ? Math.log(sum) : 0;
    for (int at = 0; at < row.length; at++) {
      out.setDouble(start + at * step, logarithm ? row[at] - term : row[at] / sum);
    }
  }
}
