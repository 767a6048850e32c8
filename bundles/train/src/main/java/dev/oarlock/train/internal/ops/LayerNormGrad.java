package dev.oarlock.train.internal.ops;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import dev.oarlock.core.DataType;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.nn.LayerNorm;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.shared.Ranges;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** A layer norm's gradient by its input, and that input normalised, for the scale's gradient. */
@Operator(
    name = "layer_norm_grad",
    inputs = {"x", "out_grad", "scale?"},
    outputs = {"x_grad", "normalised"},
    cpuOnly = true)
public record LayerNormGrad(LayerNorm norm) implements PlainOperator {

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = Checks.type(Checks.of(DataType.FLOAT32, operands.type(0)), operands.type(1));
    int axis = x.axis(norm.beginNormAxis());
    return List.of(x, x.withShape(x.size(0, axis), x.size(axis, x.rank())));
  }

  @Override
  public void compute(Call call) {
    int rows = call.output(1).type().dim(0);
    int width = call.output(1).type().dim(1);
    long rowBytes = (long) width * call.input(0).dataType().byteSize();
    float[] scale = call.inputs(2).isEmpty() ? null : call.input(2).toFloatArray();
    Ranges.forEach(
        call,
        rows,
        width,
        (from, to) -> {
          float[] x = new float[width];
          float[] gradient = new float[width];
          for (int row = from; row < to; row++) {
            long offset = row * rowBytes;
            MemorySegment.copy(call.input(0).memory(), JAVA_FLOAT, offset, x, 0, width);
            MemorySegment.copy(call.input(1).memory(), JAVA_FLOAT, offset, gradient, 0, width);
            for (int at = 0; scale != null && at < width; at++) {
              gradient[at] *= scale[at];
            }
            differentiate(x, gradient);
            MemorySegment.copy(gradient, 0, call.output(0).memory(), JAVA_FLOAT, offset, width);
            MemorySegment.copy(x, 0, call.output(1).memory(), JAVA_FLOAT, offset, width);
          }
        });
  }

  /** Turns both rows into the outputs. */
  private void differentiate(float[] x, float[] gradient) {
    double sum = 0;
    for (float value : x) {
      sum += value;
    }
    double mean = sum / x.length;
    double squares = 0;
    for (float value : x) {
      squares += (value - mean) * (value - mean);
    }
    double factor = 1 / Math.sqrt(squares / x.length + norm.epsilon());
    double plain = 0;
    double weighted = 0;
    for (int at = 0; at < x.length; at++) {
      x[at] = (float) ((x[at] - mean) * factor);
      plain += gradient[at];
      weighted += (double) gradient[at] * x[at];
    }
    plain /= x.length;
    weighted /= x.length;
    for (int at = 0; at < x.length; at++) {
      gradient[at] = (float) (factor * (gradient[at] - plain - x[at] * weighted));
    }
  }
}
