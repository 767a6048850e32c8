package dev.oarlock.ops.loss;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.Lines;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.shared.Shapes;
import dev.oarlock.ops.support.Each;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** The probabilities along an axis, and their cross entropy with a class or with a distribution. */
@Operator(
    name = "cross_entropy_with_softmax",
    inputs = {"logits", "label"},
    outputs = {"softmax", "loss"})
public record CrossEntropy(
    boolean softLabel,
    @Default("true") boolean useSoftmax,
    @Default("-100") int ignoreIndex,
    @Default("-1") int axis)
    implements PlainOperator {
  /** Paddle lets no logit lie further below the largest, and takes no logarithm as lower. */
  private static final double WIDEST_GAP = 64;

  private static final double LOWEST_LOGARITHM = -1e20;

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = Checks.floating(operands.type(0));
    TensorType loss = Shapes.resized(x, x.axis(axis), 1);
    Checks.count("labels", (softLabel ? x : loss).size(), operands.type(1).size());
    return List.of(x, loss);
  }

  @Override
  public void compute(Call call) {
    Lines lines = Lines.of(call.input(0).type(), axis);
    Each.index(call, lines.count(), 8L * lines.length(), line -> judge(call, lines, line));
  }

  private void judge(Call call, Lines lines, int line) {
    Tensor labels = call.input(1);
    double[] chances = new double[lines.length()];
    Arrays.setAll(chances, at -> call.input(0).getDouble(lines.index(line, at)));
    if (useSoftmax) {
      double largest = Arrays.stream(chances).max().orElse(0);
      Arrays.setAll(chances, at -> Math.exp(Math.max(chances[at] - largest, -WIDEST_GAP)));
      double sum = Arrays.stream(chances).sum();
      Arrays.setAll(chances, at -> chances[at] / sum);
    }
    for (int at = 0; at < chances.length; at++) {
      call.output(0).setDouble(lines.index(line, at), chances[at]);
    }
    IntToDoubleFunction surprise = at -> -Math.max(Math.log(chances[at]), LOWEST_LOGARITHM);
    double loss = 0;
    if (softLabel) {
      loss =
          Each.sum(
              chances.length,
              at -> labels.getDouble(lines.index(line, at)) * surprise.applyAsDouble(at));
    } else if (labels.getLong(line) != ignoreIndex) {
      loss = surprise.applyAsDouble(Checks.index(labels.getLong(line), chances.length));
    }
    call.output(1).setDouble(line, loss);
  }
}
