package dev.oarlock.train.internal.ops;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import dev.oarlock.core.DataType;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.nn.Softmax;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.Lines;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.shared.Ranges;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** The gradient of a softmax, from its output. */
@Operator(
    name = "softmax_grad",
    inputs = {"out", "out_grad"},
    cpuOnly = true)
public record SoftmaxGrad(Softmax softmax) implements PlainOperator {

  @Override
  public List<TensorType> infer(Operands operands) {
    return List.of(Checks.type(Checks.of(DataType.FLOAT32, operands.type(0)), operands.type(1)));
  }

  @Override
  public void compute(Call call) {
    Lines lines = Lines.of(call.input(0).type(), softmax.axis());
    Ranges.forEach(
        call,
        lines.count(),
        lines.length(),
        (from, to) -> {
          for (int row = from; row < to; row++) {
            row(call, lines.start(row), lines.length(), lines.step());
          }
        });
  }

  private static void row(Call call, int start, int length, int step) {
    MemorySegment y = call.input(0).memory();
    MemorySegment given = call.input(1).memory();
    MemorySegment out = call.output(0).memory();
    double mean = 0;
    for (int index = 0, at = start; index < length; index++, at += step) {
      mean += (double) y.getAtIndex(JAVA_FLOAT, at) * given.getAtIndex(JAVA_FLOAT, at);
    }
    for (int index = 0, at = start; index < length; index++, at += step) {
      out.setAtIndex(
          JAVA_FLOAT,
          at,
          (float) (y.getAtIndex(JAVA_FLOAT, at) * (given.getAtIndex(JAVA_FLOAT, at) - mean)));
    }
  }
}
