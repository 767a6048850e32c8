package dev.oarlock.ops.support;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Operands;
import dev.oarlock.ops.shared.Checks;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Where the sequences of a batch lie: packed with LoD offsets, or padded and with their lengths.
 *
 * @param step how many rows a sequence's neighbouring rows are apart
 */
public record Batch(int[] starts, int[] lengths, int step) {
  /** A padded batch is [sequence, time, ...], or else [time, sequence, ...]. */
  public static Batch of(TensorType type, List<Tensor> lengths, boolean timeFirst) {
    if (lengths.isEmpty()) {
      return packed(type);
    }
    int count = type.dim(timeFirst ? 1 : 0);
    int longest = type.dim(timeFirst ? 0 : 1);
    Checks.count("lengths", count, lengths.getFirst().size());
    return new Batch(
        IntStream.range(0, count).map(at -> timeFirst ? at : at * longest).toArray(),
        Arrays.stream(lengths.getFirst().toLongArray())
            .mapToInt(length -> Checks.index(length, longest + 1))
            .toArray(),
        timeFirst ? count : 1);
  }

  public static Batch packed(TensorType type) {
    List<Integer> offsets = Sequences.starts(type);
    return new Batch(
        offsets.stream().limit(offsets.size() - 1).mapToInt(Integer::intValue).toArray(),
        Sequences.lengths(offsets),
        1);
  }

  /** How many sequences an input has, whose lengths may be in a slot. */
  public static int count(Operands operands, int slot, int lengthSlot) {
    return operands.has(lengthSlot)
        ? operands.type(lengthSlot).size()
        : Sequences.count(operands.type(slot));
  }

  public int count() {
    return starts.length;
  }

  public int row(int sequence, int time) {
    return starts[sequence] + time * step;
  }

  /** The elements of a sequence that has one in each row. */
  public long[] ids(Tensor tensor, int sequence) {
    return IntStream.range(0, lengths[sequence])
        .mapToLong(time -> tensor.getLong(Checks.index(row(sequence, time), tensor.size())))
        .toArray();
  }
}
