package dev.oarlock.ops.cpu.internal.window;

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
import dev.oarlock.ops.cpu.shared.Checks;
import dev.oarlock.ops.cpu.shared.Shapes;
import dev.oarlock.ops.cpu.shared.Sliding;
import java.util.List;

/** A convolution whose taps are each moved by a computed offset, and weighed by a mask. */
@Operator(
    name = "deformable_conv",
    inputs = {"x", "offset", "filter", "mask?"})
public final class DeformableConv implements ShapeRule, Kernel {
  private static final long[] NO_SIZE = {};

  private final Convolving convolving;
  private final int offsetGroups;

  public DeformableConv(Node node) {
    node.attributes().getChoice("data_format", "NCHW");
    convolving = new Convolving(node, 2);
    offsetGroups = Checks.positive(node.attributes(), "deformable_groups");
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType out = convolving.result(operands.type(0), operands.type(2), NO_SIZE);
    Checks.quotient(operands.type(0).dim(1), offsetGroups);
    long taps = (long) offsetGroups * operands.type(2).size(2, 4);
    Checks.type(Shapes.resized(out, 1, 2 * taps), operands.type(1));
    operands.types(3).forEach(mask -> Checks.type(Shapes.resized(out, 1, taps), mask));
    return List.of(out);
  }

  @Override
  public Step plan(Planning planning) {
    Taps taps = convolving.taps(planning.type(0), planning.type(2), NO_SIZE);
    Image in = Image.of(planning.type(0), false);
    Sliding.Axis rows = taps.axes().getFirst();
    Sliding.Axis columns = taps.axes().getLast();
    int points = rows.output() * columns.output();
    int tapCount = taps.count();
    boolean masked = planning.has(3);
    Unfolded.Rows sampler =
        (call, plane, tap, first, count, unfolded, target) -> {
          Tensor x = call.input(0);
          Tensor offsets = call.input(1);
          Tensor mask = call.input(masked ? 3 : 1);
          int map = plane / (in.channels() / offsetGroups) * tapCount + tap;
          int down = tap / columns.kernel() * rows.dilation();
          int across = tap % columns.kernel() * columns.dilation();
          for (int point = first; point < first + count; point++) {
            double sample =
                in.interpolate(
                    x,
                    plane,
                    rows.start(point / columns.output())
                        + down
                        + offsets.getDouble(2 * map * points + point),
                    columns.start(point % columns.output())
                        + across
                        + offsets.getDouble((2 * map + 1) * points + point));
            unfolded.setDouble(
                target + point - first,
                masked ? sample * mask.getDouble(map * points + point) : sample);
          }
        };
    return new Unfolded(planning, taps.in(), sampler, 2, convolving.groups, false);
  }
}
