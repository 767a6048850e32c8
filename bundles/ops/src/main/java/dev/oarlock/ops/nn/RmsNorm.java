package dev.oarlock.ops.nn;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.UnsupportedOperatorException;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.support.Each;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** Divides by the root mean square of the trailing axes, after adding any bias and residual. */
@Operator(
    name = "rms_norm",
    inputs = {"x", "bias?", "residual?", "norm_weight", "norm_bias?"},
    outputs = {"out", "residual_out"})
public record RmsNorm(
    @Default("1e-6") double epsilon, @Default("1") int beginNormAxis, double quantScale)
    implements PlainOperator {

  /** Refuses a quantised result. */
  public RmsNorm {
    if (quantScale > 0) {
      throw new UnsupportedOperatorException("a quantised result cannot be computed");
    }
  }

  private int width(TensorType x) {
    return x.size(x.axis(beginNormAxis), x.rank());
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = Checks.floating(operands.type(0));
    for (int slot : new int[] {1, 3, 4}) {
      operands.types(slot).forEach(vector -> Checks.channels(vector.size(), width(x)));
    }
    operands.types(2).forEach(residual -> Checks.type(x, residual));
    return List.of(x, x);
  }

  @Override
  public void compute(Call call) {
    int width = width(call.input(0).type());
    Each.index(
        call, call.input(0).size() / width, 2L * width, row -> normalise(call, row * width, width));
  }

  private void normalise(Call call, int start, int width) {
    Tensor x = call.input(0);
    Tensor weight = call.input(3);
    Tensor sums = call.output(1);
    IntToDoubleFunction bias = Each.orElse(call.inputs(1), 0);
    IntToDoubleFunction residual = Each.orElse(call.inputs(2), 0);
    IntToDoubleFunction term = Each.orElse(call.inputs(4), 0);
    double squares = 0;
    for (int at = 0; at < width; at++) {
      double sum =
          x.getDouble(start + at) + bias.applyAsDouble(at) + residual.applyAsDouble(start + at);
      sums.setDouble(start + at, sum);
      squares += sum * sum;
    }
    double factor = 1 / Math.sqrt(squares / width + epsilon);
    for (int at = 0; at < width; at++) {
      call.output(0)
          .setDouble(
              start + at,
              sums.getDouble(start + at) * factor * weight.getDouble(at) + term.applyAsDouble(at));
    }
  }
}
