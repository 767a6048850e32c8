package dev.oarlock.ops.sequence;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.OneOf;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.shared.Shapes;
import dev.oarlock.ops.support.Sequences;
import java.util.List;

/** One row for each LoD sequence: the sum, mean or maximum of its rows, or its first or last. */
@Operator(name = "sequence_pool")
public record SequencePool(
    @OneOf({"AVERAGE", "SUM", "SQRT", "MAX", "FIRST", "LAST"}) String pooltype, double padValue)
    implements PlainOperator {

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = Checks.floating(operands.type(0));
    return List.of(
        Shapes.resized(x, 0, Sequences.count(x)).withLod(x.lod().subList(0, x.lod().size() - 1)));
  }

  @Override
  public void compute(Call call) {
    List<Integer> starts = Sequences.starts(call.input(0).type());
    int width = Sequences.width(call.input(0).type());
    call.parallel(
        starts.size() - 1,
        (sequence, _) -> {
          int length = starts.get(sequence + 1) - starts.get(sequence);
          for (int at = 0; at < width; at++) {
            int first = starts.get(sequence) * width + at;
            call.output(0)
                .setDouble(
                    sequence * width + at,
                    length == 0 ? padValue : pool(call.input(0), first, length, width));
          }
        });
  }

  private double pool(Tensor x, int first, int length, int step) {
    double sum = 0;
    double largest = Double.NEGATIVE_INFINITY;
    for (int at = first; at <= first + (length - 1) * step; at += step) {
      sum += x.getDouble(at);
      largest = Math.max(largest, x.getDouble(at));
    }
    return switch (pooltype) {
      case "SUM" -> sum;
      case "SQRT" -> sum / Math.sqrt(length);
      case "MAX" -> largest;
      case "FIRST" -> x.getDouble(first);
      case "LAST" -> x.getDouble(first + (length - 1) * step);
      default -> sum / length;
    };
  }
}
