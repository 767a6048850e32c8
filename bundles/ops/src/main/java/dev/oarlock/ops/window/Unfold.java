package dev.oarlock.ops.window;

import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Attribute.IfOperator;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.shared.Sliding;
import dev.oarlock.ops.shared.Volume;
import dev.oarlock.ops.support.Each;
import dev.oarlock.ops.support.SampleTable;
import java.util.List;

/** {@code unfold} lays the windows of an image out as columns, and {@code fold} adds them back. */
@Operator(name = {"unfold", "fold"})
public record Unfold(
    @IfOperator("fold") boolean isInverse,
    Sliding sliding,
    int[] kernelSizes,
    @Default("0, 0") int[] outputSizes)
    implements PlainOperator {

  /** Reorders the paddings, which here are top, left, bottom, right. */
  public Unfold {
    int[] given = sliding.paddings();
    Checks.count("paddings", 4, given.length);
    Checks.count("kernel_sizes", 2, kernelSizes.length);
    Checks.count("output_sizes", 2, outputSizes.length);
    sliding =
        new Sliding(
            sliding.paddingAlgorithm(),
            sliding.strides(),
            sliding.dilations(),
            new int[] {given[0], given[2], given[1], given[3]});
    sliding.check(2);
  }

  private Taps taps(TensorType x) {
    int count = Math.max(1, x.withShape(kernelSizes).size());
    TensorType image =
        isInverse ? x.withShape(x.dim(0), x.dim(1) / count, outputSizes[0], outputSizes[1]) : x;
    Volume in = Volume.of(Checks.floating(image), 2, false);
    return new Taps(
        in,
        List.of(
            sliding.convolve(0, in.side(0), kernelSizes[0]),
            sliding.convolve(1, in.side(1), kernelSizes[1])),
        false);
  }

  private static TensorType columns(Taps taps) {
    Volume in = taps.in();
    long points = (long) taps.axes().getFirst().output() * taps.axes().getLast().output();
    return in.type()
        .withShape(new long[] {in.count(), (long) in.channels() * taps.count(), points});
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    Taps taps = taps(operands.type(0));
    if (isInverse) {
      Checks.type(columns(taps), operands.type(0));
    }
    return List.of(isInverse ? taps.in().type() : columns(taps));
  }

  @Override
  public void compute(Call call) {
    Taps taps = taps(call.input(0).type());
    int count = taps.count();
    int points = columns(taps).dim(2);
    if (isInverse) {
      call.output(0).memory().fill((byte) 0);
    }
    for (int each = 0; each < count; each++) {
      int tap = each;
      SampleTable samples = taps.locate(call, 0, tap, 0, points);
      Each.index(
          call,
          taps.in().planes(),
          points,
          plane -> {
            int row = (plane * count + tap) * points;
            if (isInverse) {
              samples.giveBack(call.input(0), row, call.output(0), taps.in().start(plane));
            } else {
              samples.take(call.input(0), taps.in().start(plane), call.output(0), row);
            }
          });
    }
  }
}
