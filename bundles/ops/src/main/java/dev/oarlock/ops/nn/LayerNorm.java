package dev.oarlock.ops.nn;

import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.spi.Primitives;
import dev.oarlock.ops.support.Each;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Normalises over the trailing axes. */
@Operator(
    name = "layer_norm",
    inputs = {"x", "scale?", "bias?"})
public record LayerNorm(@Default("1e-5") double epsilon, @Default("1") int beginNormAxis)
    implements ShapeRule, Kernel {

  /** How many elements are normalised together. */
  public int width(TensorType x) {
    return x.size(x.axis(beginNormAxis), x.rank());
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = Checks.floating(operands.type(0));
    for (int slot = 1; slot <= 2; slot++) {
      if (operands.has(slot)) {
        Checks.channels(operands.type(slot).size(), width(x));
      }
    }
    return List.of(x);
  }

  @Override
  public Step plan(Planning planning) {
    int width = width(planning.type(0));
    planning.allowInPlace(0);
    Optional<Step> tuned =
        isFloat32(planning, 1) && isFloat32(planning, 2)
            ? Primitives.of(planning).layerNorm(planning, width, (float) epsilon)
            : Optional.empty();
    if (tuned.isPresent()) {
      return tuned.get();
    }
    return call -> {
      Tensor x = call.input(0);
      Tensor scale = call.inputs(1).isEmpty() ? null : call.input(1);
      Tensor bias = call.inputs(2).isEmpty() ? null : call.input(2);
      Each.index(
          call,
          x.size() / width,
          width,
          row -> normalise(x, scale, bias, call.output(0), row * width, width));
    };
  }

  private static boolean isFloat32(Operands operands, int slot) {
    return operands.has(slot) && operands.type(slot).dataType() == DataType.FLOAT32;
  }

  private void normalise(
      Tensor x, @Nullable Tensor scale, @Nullable Tensor bias, Tensor out, int start, int width) {
    double sum = 0;
    for (int at = 0; at < width; at++) {
      sum += x.getDouble(start + at);
    }
    double mean = sum / width;
    double squares = 0;
    for (int at = 0; at < width; at++) {
      double deviation = x.getDouble(start + at) - mean;
      squares += deviation * deviation;
    }
    double factor = 1 / Math.sqrt(squares / width + epsilon);
    for (int at = 0; at < width; at++) {
      double normal = (x.getDouble(start + at) - mean) * factor;
      out.setDouble(
          start + at,
          normal * (scale == null ? 1 : scale.getDouble(at))
              + (bias == null ? 0 : bias.getDouble(at)));
    }
  }
}
