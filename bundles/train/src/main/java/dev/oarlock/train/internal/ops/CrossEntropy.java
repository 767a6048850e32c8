package dev.oarlock.train.internal.ops;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import java.util.Arrays;
import java.util.List;

/** The mean cross entropy of a softmax over the last axis, and its gradient by the logits. */
@Operator(
    name = "mean_cross_entropy",
    inputs = {"logits", "labels"},
    outputs = {"loss", "logits_grad"},
    cpuOnly = true)
public record CrossEntropy(double labelSmoothing) implements PlainOperator {
  /** Paddle's {@code ignore_index}: such a row counts for nothing. */
  public static final long IGNORED = -100;

  /** A convolution that serves as a head leaves [N, classes, 1, 1]. */
  private static int classes(TensorType logits) {
    return logits.rank() == 4 && logits.size(2, 4) == 1 ? logits.dim(1) : logits.dim(-1);
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType logits = Checks.of(DataType.FLOAT32, operands.type(0));
    TensorType labels = Checks.whole(operands.type(1));
    if (logits.size() == 0 || (long) labels.size() * classes(logits) != logits.size()) {
      throw new BadInputException(
          "the model gives " + logits + ", which is not one row for each label of " + labels);
    }
    return List.of(logits.withShape(1), logits);
  }

  @Override
  public void compute(Call call) {
    int classes = classes(call.input(0).type());
    long[] labels = call.input(1).toLongArray();
    double share =
        1.0 / Math.max(1, Arrays.stream(labels).filter(label -> label != IGNORED).count());
    call.output(1).memory().fill((byte) 0);
    double loss = 0;
    for (int row = 0; row < labels.length; row++) {
      if (labels[row] == IGNORED) {
        continue;
      } else if (labels[row] < 0 || labels[row] >= classes) {
        throw new BadInputException(
            "a label is " + labels[row] + ", but the classes are 0 to " + (classes - 1));
      }
      loss += row(call.input(0), call.output(1), row * classes, classes, labels[row], share);
    }
    call.output(0).setDouble(0, loss * share);
  }

  private double row(
      Tensor logits, Tensor gradient, int start, int classes, long label, double share) {
    double largest = Double.NEGATIVE_INFINITY;
    for (int at = 0; at < classes; at++) {
      largest = Math.max(largest, logits.getDouble(start + at));
    }
    double sum = 0;
    for (int at = 0; at < classes; at++) {
      sum += Math.exp(logits.getDouble(start + at) - largest);
    }
    double logSum = largest + Math.log(sum);
    double loss = 0;
    for (int at = 0; at < classes; at++) {
      double logProbability = logits.getDouble(start + at) - logSum;
      double target = (at == label ? 1 - labelSmoothing : 0) + labelSmoothing / classes;
      loss -= target == 0 ? 0 : target * logProbability;
      gradient.setDouble(start + at, (Math.exp(logProbability) - target) * share);
    }
    return loss;
  }
}
