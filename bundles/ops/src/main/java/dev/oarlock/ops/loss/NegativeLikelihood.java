package dev.oarlock.ops.loss;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Attribute.OneOf;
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

/** Minus the log-probability of each label, weighed by its class, and the total of the weights. */
@Operator(
    name = "nll_loss",
    inputs = {"x", "label", "weight?"},
    outputs = {"out", "total_weight"})
public record NegativeLikelihood(
    @Default("-100") long ignoreIndex, @OneOf({"mean", "sum", "none"}) String reduction)
    implements PlainOperator {
  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = Checks.floating(operands.type(0));
    TensorType each = Shapes.without(x, axis -> axis == x.axis(1));
    Checks.count("labels", each.size(), operands.type(1).size());
    operands.types(2).forEach(weights -> Checks.count("weights", x.dim(1), weights.size()));
    return List.of(reduction.equals("none") ? each : x.withShape(), x.withShape());
  }

  @Override
  public void compute(Call call) {
    Tensor x = call.input(0);
    Lines lines = Lines.of(x.type(), 1);
    IntToDoubleFunction weights = Each.orElse(call.inputs(2), 1);
    double[] losses = new double[lines.count()];
    double total = 0;
    for (int line = 0; line < losses.length; line++) {
      if (call.input(1).getLong(line) != ignoreIndex) {
        int label = Checks.index(call.input(1).getLong(line), lines.length());
        losses[line] = -weights.applyAsDouble(label) * x.getDouble(lines.index(line, label));
        total += weights.applyAsDouble(label);
      }
    }
    boolean each = reduction.equals("none");
    double divisor = reduction.equals("mean") && total != 0 ? total : 1;
    Each.output(call, 1, at -> each ? losses[at] : Arrays.stream(losses).sum() / divisor);
    call.output(1).setDouble(0, each ? 0 : total);
  }
}
