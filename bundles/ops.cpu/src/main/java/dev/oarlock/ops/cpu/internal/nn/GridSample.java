package dev.oarlock.ops.cpu.internal.nn;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.cpu.internal.support.Image;
import dev.oarlock.ops.cpu.internal.support.Ranges;
import dev.oarlock.ops.cpu.shared.Checks;
import java.util.List;

/** Samples an image at the points of a grid, whose coordinates run from -1 to 1. */
@Operator(
    name = "grid_sample",
    inputs = {"x", "grid"})
public final class GridSample implements ShapeRule, Kernel {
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
    TensorType x = Checks.floating(Checks.rank(4, operands.type(0)));
    TensorType grid = Checks.rank(4, operands.type(1));
    Checks.type(x.withShape(x.dim(0), grid.dim(1), grid.dim(2), 2), grid);
    return List.of(x.withShape(x.dim(0), x.dim(1), grid.dim(1), grid.dim(2)));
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
    Image in = Image.of(planning.type(0), false);
    int points = planning.outputType(0).size(2, 4);
    return call ->
        Ranges.forEach(
            call,
            in.count() * points,
            8L * in.channels(),
            (from, to) -> {
              Tensor image = call.input(0);
              Tensor grid = call.input(1);
              Tensor out = call.output(0);
              for (int point = from; point < to; point++) {
                double x = position(grid.getDouble(2 * point), in.width());
                double y = position(grid.getDouble(2 * point + 1), in.height());
                for (int plane = point / points * in.channels(), end = plane + in.channels();
                    plane < end;
                    plane++) {
                  out.setDouble(
                      plane * points + point % points, in.interpolate(image, plane, y, x));
                }
              }
            });
  }
}
