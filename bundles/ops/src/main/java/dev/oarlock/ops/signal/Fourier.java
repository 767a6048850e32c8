package dev.oarlock.ops.signal;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.BadModelException;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Attribute.IfOperator;
import dev.oarlock.core.op.Attribute.OneOf;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.Lines;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.shared.Shapes;
import dev.oarlock.ops.support.ComplexMath;
import dev.oarlock.ops.support.Each;
import java.util.Arrays;
import java.util.List;

/**
 * The discrete Fourier transform along some axes: from real numbers, to them, or between complex
 * ones.
 */
@Operator(name = {"fft_r2c", "fft_c2r", "fft_c2c"})
public record Fourier(
    @IfOperator("fft_r2c") boolean fromReal,
    @IfOperator("fft_c2r") boolean toReal,
    long[] axes,
    @Default("true") boolean forward,
    @Default("true") boolean onesided,
    long lastDimSize,
    @OneOf({"backward", "forward", "ortho"}) String normalization)
    implements PlainOperator {

  /** Refuses a transform along no axis. */
  public Fourier {
    if (axes.length == 0) {
      throw new BadModelException("it names no axis");
    }
  }

  /** The input's type, made complex. */
  private TensorType numbers(TensorType x) {
    return ComplexMath.complex(
        fromReal ? Checks.floating(x) : Checks.type(ComplexMath.complex(x), x));
  }

  private TensorType transformed(TensorType in, int axis, boolean isLast) {
    long given = in.dim(axis);
    long length = isLast && toReal ? (lastDimSize > 0 ? lastDimSize : 2 * given - 2) : given;
    return Shapes.resized(in, axis, isLast && fromReal && onesided ? length / 2 + 1 : length);
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType in = numbers(operands.type(0));
    if (Shapes.axes(in, axes).stream().filter(axis -> in.dim(axis) > 0).count() != axes.length) {
      throw new BadInputException(
          "the axes " + Arrays.toString(axes) + " of " + in + " must differ, and not be empty");
    }
    TensorType out = transformed(in, in.axis(axes[axes.length - 1]), true);
    return List.of(toReal ? ComplexMath.real(out) : out);
  }

  @Override
  public void compute(Call call) {
    TensorType in = numbers(call.input(0).type());
    Tensor numbers = call.input(0);
    for (int at = 0; at < axes.length; at++) {
      boolean isLast = at == axes.length - 1;
      int axis = in.axis(axes[at]);
      TensorType out = transformed(in, axis, isLast);
      Tensor next = isLast ? call.output(0) : Tensor.zeros(out);
      transform(
          call,
          numbers.parts(),
          Lines.of(in, axis),
          fromReal && at == 0,
          next.parts(),
          Lines.of(out, axis),
          toReal && isLast);
      numbers = next;
    }
  }

  private void transform(
      Call call, Tensor x, Lines in, boolean readsReal, Tensor y, Lines out, boolean writesReal) {
    int length = writesReal ? out.length() : in.length();
    Fft fft = new Fft(length);
    // The backward transform is the forward one with the two parts exchanged.
    int real = forward ? 0 : 1;
    double divisor =
        normalization.equals("ortho")
            ? Math.sqrt(length)
            : normalization.equals("forward") == forward ? length : 1;
    Each.index(
        call,
        in.count(),
        32L * length,
        line -> {
          double[][] parts = fft.buffer();
          for (int at = 0; at < length; at++) {
            // The upper half of a real signal's spectrum mirrors the lower.
            int position = writesReal && at > length / 2 ? length - at : at;
            int index = in.index(line, position);
            if (position < in.length()) {
              parts[real][at] = x.getDouble(readsReal ? index : 2 * index);
              parts[1 - real][at] =
                  readsReal ? 0 : x.getDouble(2 * index + 1) * (position == at ? 1 : -1);
            }
          }
          fft.transform(parts);
          for (int at = 0; at < out.length(); at++) {
            int index = out.index(line, at);
            y.setDouble(writesReal ? index : 2 * index, parts[real][at] / divisor);
            if (!writesReal) {
              y.setDouble(2 * index + 1, parts[1 - real][at] / divisor);
            }
          }
        });
  }
}
