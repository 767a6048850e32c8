package dev.oarlock.ops.nn;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Attribute.OneOf;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.shared.Volume;
import dev.oarlock.ops.support.SampleTable;
import java.util.List;

/** Samples an image or a volume at the points of a grid, whose coordinates run from -1 to 1. */
@Operator(
    name = "grid_sample",
    inputs = {"x", "grid"})
public record GridSample(
    @OneOf({"bilinear", "nearest"}) String mode,
    @OneOf({"zeros", "border", "reflection"}) String paddingMode,
    @Default("true") boolean alignCorners)
    implements PlainOperator {
  /** How many points are located at once, to serve all channels. */
  private static final int BLOCK = 256;

  @Override
  public List<TensorType> infer(Operands operands) {
    Volume x =
        Volume.of(Checks.floating(operands.type(0)), operands.type(0).rank() == 5 ? 3 : 2, false);
    Volume grid = Volume.of(Checks.of(x.type().dataType(), operands.type(1)), x.sides(), true);
    if (grid.count() != x.count() || grid.channels() != x.sides()) {
      throw new BadInputException("a grid of " + grid.type() + " does not fit " + x.type());
    }
    return List.of(x.resized(x.channels(), grid::side));
  }

  private double position(double coordinate, int size) {
    double last = Math.max(0, size - 1);
    double position =
        alignCorners ? (coordinate + 1) / 2 * last : (coordinate + 1) / 2 * size - 0.5;
    if (paddingMode.equals("reflection")) {
      double edge = alignCorners ? 0 : 0.5;
      double period = 2 * (last + 2 * edge);
      double phase = period == 0 ? 0 : Math.abs(position + edge) % period;
      position = Math.min(phase, period - phase) - edge;
    }
    position = paddingMode.equals("zeros") ? position : Math.clamp(position, 0, last);
    return mode.equals("nearest") ? Math.rint(position) : position;
  }

  @Override
  public void compute(Call call) {
    Volume in = new Volume(call.input(0).type(), false);
    int points = new Volume(call.output(0).type(), false).points();
    int blocks = Math.ceilDiv(points, BLOCK);
    call.parallel(
        in.count() * blocks,
        (task, _) -> {
          int first = task % blocks * BLOCK;
          sample(call, in, task / blocks, points, first, Math.min(BLOCK, points - first));
        });
  }

  private void sample(Call call, Volume in, int picture, int points, int first, int count) {
    SampleTable samples = new SampleTable(count);
    double[] position = new double[in.sides()];
    for (int point = picture * points + first, end = point + count; point < end; point++) {
      // A grid gives the innermost coordinate first.
      for (int axis = 0; axis < position.length; axis++) {
        position[axis] =
            position(
                call.input(1).getDouble((point + 1) * position.length - 1 - axis), in.side(axis));
      }
      addCorners(samples, in, position, 0, 0, 1);
      samples.endOutput();
    }
    for (int plane = picture * in.channels(); plane < (picture + 1) * in.channels(); plane++) {
      samples.take(call.input(0), in.start(plane), call.output(0), plane * points + first);
    }
  }

  /**
   * Each axis doubles the pixels around a point, but for those that are outside or weigh nothing.
   */
  private static void addCorners(
      SampleTable samples, Volume in, double[] position, int axis, int source, double weight) {
    if (axis == position.length) {
      samples.add(source, weight);
      return;
    }
    int size = in.side(axis);
    double low = Math.floor(position[axis]);
    double share = position[axis] - low;
    if (low >= 0 && low < size) {
      addCorners(samples, in, position, axis + 1, source * size + (int) low, weight * (1 - share));
    }
    if (low >= -1 && low < size - 1 && share > 0) {
      addCorners(samples, in, position, axis + 1, source * size + (int) low + 1, weight * share);
    }
  }
}
