package dev.oarlock.ops.detection;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.PlainOperator;
import java.util.List;
import java.util.stream.IntStream;

/** The rows of the boxes that suppression keeps, of boxes that come best first. */
@Operator(name = "nms", cpuOnly = true)
public record Nms(@Default("1") float threshold) implements PlainOperator {

  @Override
  public List<TensorType> infer(Operands operands) {
    Box.rows(operands.type(0));
    return KNOWN_AFTER_RUNNING;
  }

  @Override
  public void compute(Call call) {
    Tensor boxes = call.input(0);
    List<Integer> kept =
        new Suppression(threshold, 1, 0)
            .keep(
                call,
                IntStream.range(0, boxes.size() / 4).boxed().toList(),
                row -> Box.at(boxes, row));
    call.setOutput(0, Tensor.of(kept.stream().mapToLong(row -> row).toArray(), kept.size()));
  }
}
