package dev.oarlock.ops.cpu.internal.window;

import dev.oarlock.core.TensorType;
import dev.oarlock.core.graph.Attributes;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.cpu.internal.support.Ranges;
import dev.oarlock.ops.cpu.internal.support.Samples;
import dev.oarlock.ops.cpu.internal.support.Volume;
import dev.oarlock.ops.cpu.shared.Checks;
import dev.oarlock.ops.cpu.shared.Sliding;
import java.util.List;

/** {@code unfold} lays the windows of an image out as columns, and {@code fold} adds them back. */
@Operator(name = {"unfold", "fold"})
public final class Patches implements ShapeRule, Kernel {
  private final boolean folds;
  private final Sliding sliding;
  private final int[] window;
  private final int[] imageSize;

  public Patches(Node node) {
    Attributes attributes = node.attributes();
    folds = node.operator().equals("fold");
    window = attributes.getInts("kernel_sizes");
    imageSize = attributes.getInts("output_sizes", 0, 0);
    // Here the order is top, left, bottom, right.
    List<Number> given = attributes.getNumbers("paddings");
    Checks.count("paddings", 4, given.size());
    Checks.count("kernel_sizes", 2, window.length);
    Checks.count("output_sizes", 2, imageSize.length);
    sliding =
        new Sliding(
            attributes.with(
                "paddings", List.of(given.get(0), given.get(2), given.get(1), given.get(3))));
  }

  private Taps taps(TensorType x) {
    int count = Math.max(1, x.withShape(window).size());
    TensorType image =
        folds ? x.withShape(x.dim(0), x.dim(1) / count, imageSize[0], imageSize[1]) : x;
    Volume in = Volume.of(Checks.floating(image), 2, false);
    return new Taps(
        in,
        List.of(
            sliding.convolve(0, in.side(0), window[0]), sliding.convolve(1, in.side(1), window[1])),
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
    if (folds) {
      Checks.type(columns(taps), operands.type(0));
    }
    return List.of(folds ? taps.in().type() : columns(taps));
  }

  @Override
  public Step plan(Planning planning) {
    Taps taps = taps(planning.type(0));
    int count = taps.count();
    int points = columns(taps).dim(2);
    return call -> {
      if (folds) {
        call.output(0).memory().fill((byte) 0);
      }
      for (int each = 0; each < count; each++) {
        int tap = each;
        Samples samples = taps.locate(call, 0, tap, 0, points);
        Ranges.forEach(
            call,
            taps.in().planes(),
            points,
            (from, to) -> {
              for (int plane = from; plane < to; plane++) {
                int row = (plane * count + tap) * points;
                if (folds) {
                  samples.giveBack(call.input(0), row, call.output(0), taps.in().start(plane));
                } else {
                  samples.take(call.input(0), taps.in().start(plane), call.output(0), row);
                }
              }
            });
      }
    };
  }
}
