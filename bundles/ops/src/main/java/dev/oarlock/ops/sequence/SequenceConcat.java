package dev.oarlock.ops.sequence;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.Joins;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.support.Copies;
import dev.oarlock.ops.support.Sequences;
import java.util.List;
import java.util.stream.IntStream;

/** Joins the first sequences of some LoD tensors, then their second ones, and so on. */
@Operator(name = "sequence_concat")
public record SequenceConcat() implements PlainOperator {
  @Override
  public List<TensorType> infer(Operands operands) {
    List<TensorType> parts = operands.types(0);
    int count = Sequences.count(parts.getFirst());
    parts.forEach(part -> Checks.count("sequences", count, Sequences.count(part)));
    List<Integer> starts =
        IntStream.rangeClosed(0, count)
            .mapToObj(at -> parts.stream().mapToInt(part -> Sequences.starts(part).get(at)).sum())
            .toList();
    return List.of(Joins.concatenated(parts, 0).withLod(List.of(starts)));
  }

  @Override
  public void compute(Call call) {
    int width = Sequences.width(call.output(0).type());
    for (int sequence = 0, target = 0; target < call.output(0).size(); sequence++) {
      for (Tensor part : call.inputs(0)) {
        List<Integer> starts = Sequences.starts(part.type());
        int count = (starts.get(sequence + 1) - starts.get(sequence)) * width;
        Copies.copy(part, starts.get(sequence) * width, call.output(0), target, count);
        target += count;
      }
    }
  }
}
