package dev.oarlock.ops.sequence;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.support.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Drops the blanks and the repeats from CTC paths, which are LoD sequences or a padded batch. */
@Operator(
    name = "ctc_align",
    inputs = {"input", "input_length?"},
    outputs = {"output", "output_length"},
    cpuOnly = true)
public record CtcAlign(long blank, @Default("true") boolean mergeRepeated, long paddingValue)
    implements PlainOperator {

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType paths = Checks.whole(Checks.rank(2, operands.type(0)));
    if (operands.has(1)) {
      Checks.count("lengths", paths.dim(0), operands.type(1).size());
    } else {
      Checks.count("columns", 1, paths.dim(1));
    }
    return KNOWN_AFTER_RUNNING;
  }

  private long[] decode(long[] path) {
    return IntStream.range(0, path.length)
        .filter(at -> path[at] != blank && !(mergeRepeated && at > 0 && path[at] == path[at - 1]))
        .mapToLong(at -> path[at])
        .toArray();
  }

  @Override
  public void compute(Call call) {
    Tensor paths = call.input(0);
    TensorType type = paths.type();
    boolean padded = !call.inputs(1).isEmpty();
    int width = type.dim(1);
    Batch batch = Batch.of(type, call.inputs(1), false);
    List<long[]> texts =
        IntStream.range(0, batch.count()).mapToObj(row -> decode(batch.ids(paths, row))).toList();
    List<Integer> starts = new ArrayList<>(List.of(0));
    texts.forEach(text -> starts.add(starts.getLast() + (padded ? width : text.length)));
    // Where nothing is left of LoD sequences, Paddle answers with one -1.
    Tensor out = Tensor.zeros(padded ? type : type.withShape(Math.max(1, starts.getLast()), 1));
    Tensor lengths = Tensor.zeros(type.withShape(texts.size(), 1));
    IntStream.range(0, out.size()).forEach(at -> out.setLong(at, padded ? paddingValue : -1));
    for (int row = 0; row < texts.size(); row++) {
      lengths.setLong(row, texts.get(row).length);
      for (int at = 0; at < texts.get(row).length; at++) {
        out.setLong(starts.get(row) + at, texts.get(row)[at]);
      }
    }
    call.setOutput(0, padded || starts.getLast() == 0 ? out : out.withLod(List.of(starts)));
    call.setOutput(1, lengths);
  }
}
