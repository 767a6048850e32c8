package dev.oarlock.ops.cpu.internal.detection;

import dev.oarlock.core.TensorType;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.cpu.shared.Checks;
import java.util.List;

/** Turns predicted shifts of anchors into boxes. */
@Operator(
    name = "box_coder",
    inputs = {"prior_box", "prior_box_var?", "target_box"},
    cpuOnly = true)
public final class BoxCoder implements ShapeRule, Kernel {
  private final int extra;
  private final int anchorAxis;
  private final List<Number> variance;

  public BoxCoder(Node node) {
    node.attributes().getChoice("code_type", "decode_center_size");
    extra = node.attributes().getBoolean("box_normalized", true) ? 0 : 1;
    anchorAxis = node.attributes().getInt("axis", 0) == 0 ? 1 : 0;
    variance = node.attributes().getNumbers("variance");
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType shifts = Checks.floating(Checks.rank(3, operands.type(2)));
    Checks.channels(4, shifts.dim(2));
    TensorType anchors = Checks.type(shifts.withShape(shifts.dim(anchorAxis), 4), operands.type(0));
    operands.types(1).forEach(variances -> Checks.type(anchors, variances));
    return List.of(shifts);
  }

  @Override
  public Step plan(Planning planning) {
    int columns = planning.type(2).dim(1);
    return call -> {
      double[] shift = new double[4];
      for (int index = 0; index < call.output(0).size() / 4; index++) {
        int anchor = anchorAxis == 1 ? index % columns : index / columns;
        for (int side = 0; side < 4; side++) {
          double scale =
              !call.inputs(1).isEmpty()
                  ? call.input(1).getDouble(4 * anchor + side)
                  : variance.size() == 4 ? variance.get(side).doubleValue() : 1;
          shift[side] = scale * call.input(2).getDouble(4 * index + side);
        }
        Box.at(call.input(0), anchor)
            .shifted(shift[0], shift[1], shift[2], shift[3], extra)
            .write(call.output(0), 4 * index);
      }
    };
  }
}
