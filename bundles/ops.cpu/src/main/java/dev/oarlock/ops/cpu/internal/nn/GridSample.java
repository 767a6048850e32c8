package dev.oarlock.ops.cpu.internal.nn;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.cpu.internal.support.Volume;
import dev.oarlock.ops.cpu.shared.Checks;
import java.util.List;

/** Samples an image or a volume at the points of a grid, whose coordinates run from -1 to 1. */
@Operator(
    name = "grid_sample",
    inputs = {"x", "grid"})
public final class GridSample implements ShapeRule, Kernel {
  /** How many points are located at once, to serve all channels. */
  private static final int BLOCK = 256;

  private final boolean nearest;
  private final String padding;
  private final boolean alignCorners;

  public GridSample(Node node) {
    nearest = node.attributes().getChoice("mode", "bilinear", "nearest").equals("nearest");
    padding = node.attributes().getChoice("padding_mode", "zeros", "border", "reflection");
    alignCorners = node.attributes().getBoolean("align_corners", true);
  }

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
    if (padding.equals("reflection")) {
      double edge = alignCorners ? 0 : 0.5;
      double period = 2 * (last + 2 * edge);
      double phase = period == 0 ? 0 : Math.abs(position + edge) % period;
      position = Math.min(phase, period - phase) - edge;
    }
    position = padding.equals("zeros") ? position : Math.clamp(position, 0, last);
    return nearest ? Math.rint(position) : position;
  }

  @Override
  public Step plan(Planning planning) {
    Volume in = new Volume(planning.type(0), false);
    int points = new Volume(planning.outputType(0), false).points();
    int blocks = Math.ceilDiv(points, BLOCK);
    return call ->
        call.parallel(
            in.count() * blocks,
            (task, _) -> {
              int first = task % blocks * BLOCK;
              sample(call, in, task / blocks, points, first, Math.min(BLOCK, points - first));
            });
  }

  private void sample(Call call, Volume in, int picture, int points, int first, int count) {
    int corners = 1 << in.sides();
    int[] sources = new int[count * corners];
    double[] weights = new double[count * corners];
    for (int at = 0; at < count; at++) {
      locate(call.input(1), in, picture * points + first + at, sources, weights, at * corners);
    }
    Tensor x = call.input(0);
    Tensor out = call.output(0);
    for (int plane = picture * in.channels(); plane < (picture + 1) * in.channels(); plane++) {
      for (int at = 0, start = in.start(plane); at < count; at++) {
        double sum = 0;
        for (int corner = at * corners; corner < (at + 1) * corners; corner++) {
          sum += weights[corner] == 0 ? 0 : weights[corner] * x.getDouble(start + sources[corner]);
        }
        out.setDouble(plane * points + first + at, sum);
      }
    }
  }

  /** Finds the pixels around a point. Each axis doubles them, and one outside weighs nothing. */
  private void locate(
      Tensor grid, Volume in, int point, int[] sources, double[] weights, int first) {
    weights[first] = 1;
    for (int side = 0, found = 1, stride = 1; side < in.sides(); side++, found *= 2) {
      int size = in.side(in.sides() - 1 - side);
      double position = position(grid.getDouble(point * in.sides() + side), size);
      double low = Math.floor(position);
      for (int at = first; at < first + found; at++) {
        sources[at] += (int) low * stride;
        sources[at + found] = sources[at] + stride;
        weights[at + found] = low >= -1 && low < size - 1 ? weights[at] * (position - low) : 0;
        weights[at] = low >= 0 && low < size ? weights[at] * (1 + low - position) : 0;
      }
      stride *= size;
    }
  }
}
