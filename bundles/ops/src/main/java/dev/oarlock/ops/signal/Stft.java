package dev.oarlock.ops.signal;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Attribute.Named;
import dev.oarlock.core.op.Attribute.Positive;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.Lines;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.support.ComplexMath;
import dev.oarlock.ops.support.Each;
import java.util.List;

/** The spectra of a signal's windowed frames, as [batch, frequency, frame]. */
@Operator(
    name = "stft",
    inputs = {"x", "window"})
public record Stft(
    @Named("n_fft") @Positive int length,
    @Positive int hopLength,
    boolean normalized,
    @Default("true") boolean onesided)
    implements PlainOperator {
  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = Checks.rank(2, Checks.floating(operands.type(0)));
    Checks.type(x.withShape(length), operands.type(1));
    int frames = Framing.frames(x.dim(1), length, hopLength);
    return List.of(
        ComplexMath.complex(x.withShape(x.dim(0), onesided ? length / 2 + 1 : length, frames)));
  }

  @Override
  public void compute(Call call) {
    Tensor x = call.input(0);
    Tensor window = call.input(1);
    Tensor out = call.output(0).parts();
    Lines spectra = Lines.of(call.output(0).type(), 1);
    int frames = spectra.step();
    Fft fft = new Fft(length);
    double divisor = normalized ? Math.sqrt(length) : 1;
    Each.index(
        call,
        spectra.count(),
        32L * length,
        frame -> {
          int start = frame / frames * x.type().dim(1) + frame % frames * hopLength;
          double[][] parts = fft.buffer();
          for (int at = 0; at < length; at++) {
            parts[0][at] = x.getDouble(start + at) * window.getDouble(at);
          }
          fft.transform(parts);
          for (int at = 0; at < spectra.length(); at++) {
            int index = spectra.index(frame, at);
            out.setDouble(2 * index, parts[0][at] / divisor);
            out.setDouble(2 * index + 1, parts[1][at] / divisor);
          }
        });
  }
}
