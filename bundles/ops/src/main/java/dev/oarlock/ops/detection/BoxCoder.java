package dev.oarlock.ops.detection;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Attribute.OneOf;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import java.util.List;

/** Turns predicted shifts of anchors into boxes, or boxes into their shifts from every anchor. */
@Operator(
    name = "box_coder",
    inputs = {"prior_box", "prior_box_var?", "target_box"},
    cpuOnly = true)
public record BoxCoder(
    @OneOf({"decode_center_size", "encode_center_size"}) String codeType,
    @Default("true") boolean boxNormalized,
    int axis,
    double[] variance)
    implements PlainOperator {

  private boolean encodes() {
    return codeType.equals("encode_center_size");
  }

  private int anchorAxis() {
    return encodes() || axis == 0 ? 1 : 0;
  }

  private int extra() {
    return boxNormalized ? 0 : 1;
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType given = operands.type(2);
    TensorType shifts =
        encodes()
            ? given.withShape(Box.rows(given), Box.rows(operands.type(0)), 4)
            : Checks.floating(Checks.rank(3, given));
    Checks.channels(4, shifts.dim(2));
    TensorType anchors =
        Checks.type(shifts.withShape(shifts.dim(anchorAxis()), 4), operands.type(0));
    operands.types(1).forEach(variances -> Checks.type(anchors, variances));
    return List.of(shifts);
  }

  @Override
  public void compute(Call call) {
    boolean encodes = encodes();
    int columns = call.output(0).type().dim(1);
    Tensor given = call.input(2);
    Tensor out = call.output(0);
    double[] shift = new double[4];
    for (int index = 0; index < out.size() / 4; index++) {
      int anchor = anchorAxis() == 1 ? index % columns : index / columns;
      Box box = Box.at(call.input(0), anchor);
      if (encodes) {
        shift = shiftTo(box, Box.at(given, index / columns));
      }
      for (int side = 0; side < 4; side++) {
        double scale =
            !call.inputs(1).isEmpty()
                ? call.input(1).getDouble(4 * anchor + side)
                : variance.length == 4 ? variance[side] : 1;
        shift[side] = encodes ? shift[side] / scale : scale * given.getDouble(4 * index + side);
        out.setDouble(4 * index + side, shift[side]);
      }
      if (!encodes) {
        box.shifted(shift[0], shift[1], shift[2], shift[3], extra()).write(out, 4 * index);
      }
    }
  }

  private double[] shiftTo(Box anchor, Box box) {
    return new double[] {
      ((box.left() + box.right()) / 2 - anchor.left()) / anchor.width(extra()) - 0.5,
      ((box.top() + box.bottom()) / 2 - anchor.top()) / anchor.height(extra()) - 0.5,
      Math.log(Math.abs(box.width(extra()) / anchor.width(extra()))),
      Math.log(Math.abs(box.height(extra()) / anchor.height(extra())))
    };
  }
}
