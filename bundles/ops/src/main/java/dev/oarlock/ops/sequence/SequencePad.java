package dev.oarlock.ops.sequence;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.shared.Shapes;
import dev.oarlock.ops.support.Copies;
import dev.oarlock.ops.support.Sequences;
import java.util.Arrays;
import java.util.List;

/** Turns LoD sequences into a padded batch and its lengths. */
@Operator(
    name = "sequence_pad",
    inputs = {"x", "pad_value"},
    outputs = {"out", "length"})
public record SequencePad(@Default("-1") int paddedLength) implements PlainOperator {

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = operands.type(0);
    int longest = Arrays.stream(Sequences.lengths(Sequences.starts(x))).max().orElse(0);
    if (paddedLength != -1 && paddedLength < longest) {
      throw new BadInputException(
          "a sequence of " + longest + " cannot be padded to " + paddedLength);
    }
    if (Checks.of(x.dataType(), operands.type(1)).size() != 1) {
      Checks.count("padding values", Sequences.width(x), operands.type(1).size());
    }
    return List.of(
        Shapes.inserted(
            Shapes.resized(x, 0, Math.max(longest, paddedLength)), 0, Sequences.count(x)),
        TensorType.of(DataType.INT64, Sequences.count(x)));
  }

  @Override
  public void compute(Call call) {
    List<Integer> starts = Sequences.starts(call.input(0).type());
    int width = Sequences.width(call.input(0).type());
    int padded = call.output(0).type().dim(1) * width;
    Tensor padding = call.input(1);
    for (int sequence = 0; sequence < starts.size() - 1; sequence++) {
      int length = starts.get(sequence + 1) - starts.get(sequence);
      Copies.copy(
          call.input(0),
          starts.get(sequence) * width,
          call.output(0),
          sequence * padded,
          length * width);
      for (int at = length * width; at < padded; at += padding.size()) {
        Copies.copy(padding, 0, call.output(0), sequence * padded + at, padding.size());
      }
      call.output(1).setLong(sequence, length);
    }
  }
}
