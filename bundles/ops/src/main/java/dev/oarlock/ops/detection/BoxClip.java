package dev.oarlock.ops.detection;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.support.Sequences;
import java.util.List;

/** Holds boxes inside their pictures, each given by its resized height and width and its scale. */
@Operator(
    name = "box_clip",
    inputs = {"input", "im_info"},
    cpuOnly = true)
public record BoxClip() implements PlainOperator {
  @Override
  public List<TensorType> infer(Operands operands) {
    Checks.quotient(Checks.floating(operands.type(0)).dim(-1), 4);
    operands.type(0).axis(1);
    return List.of(operands.type(0));
  }

  @Override
  public void compute(Call call) {
    int perRow = Sequences.width(call.input(0).type()) / 4;
    List<Integer> starts = Counts.starts(call.input(0), List.of());
    Tensor info = call.input(1);
    Checks.count("sizes", 3 * (starts.size() - 1), info.size());
    for (int picture = 0; picture < starts.size() - 1; picture++) {
      double scale = info.getDouble(3 * picture + 2);
      float height = Math.round((float) (info.getDouble(3 * picture) / scale));
      float width = Math.round((float) (info.getDouble(3 * picture + 1) / scale));
      for (int at = starts.get(picture) * perRow; at < starts.get(picture + 1) * perRow; at++) {
        Box.at(call.input(0), at).clipped(width - 1, height - 1).write(call.output(0), 4 * at);
      }
    }
  }
}
