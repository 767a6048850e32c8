package dev.oarlock.ops.sequence;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.support.Sequences;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Softmax over each LoD sequence of single numbers. */
@Operator(name = "sequence_softmax")
public record SequenceSoftmax() implements PlainOperator {
  @Override
  public List<TensorType> infer(Operands operands) {
    Checks.count("columns", 1, Sequences.width(operands.type(0)));
    return List.of(Checks.floating(operands.type(0)));
  }

  @Override
  public void compute(Call call) {
    List<Integer> starts = Sequences.starts(call.input(0).type());
    Tensor x = call.input(0);
    for (int end = 1; end < starts.size(); end++) {
      int[] rows = IntStream.range(starts.get(end - 1), starts.get(end)).toArray();
      double largest = Arrays.stream(rows).mapToDouble(x::getDouble).max().orElse(0);
      double sum =
          Arrays.stream(rows).mapToDouble(row -> Math.exp(x.getDouble(row) - largest)).sum();
      for (int row : rows) {
        call.output(0).setDouble(row, Math.exp(x.getDouble(row) - largest) / sum);
      }
    }
  }
}
