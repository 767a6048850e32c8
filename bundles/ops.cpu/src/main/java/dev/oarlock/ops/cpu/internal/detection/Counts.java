package dev.oarlock.ops.cpu.internal.detection;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.Tensor;
import dev.oarlock.ops.cpu.shared.Checks;
import java.util.ArrayList;
import java.util.List;

/** Rows that belong to the pictures of a batch, one picture after another. */
final class Counts {
  private Counts() {}

  /**
   * Where each picture's rows begin, and last where they end: by a tensor of counts, else by the
   * LoD.
   */
  static List<Integer> starts(Tensor rows, List<Tensor> counts) {
    int total = rows.type().dim(0);
    if (counts.isEmpty()) {
      return rows.type().lod().isEmpty() ? List.of(0, total) : rows.type().lod().getLast();
    }
    List<Integer> starts = new ArrayList<>(List.of(0));
    for (long count : counts.getFirst().toLongArray()) {
      starts.add(starts.getLast() + Checks.index(count, total - starts.getLast() + 1));
    }
    if (starts.getLast() != total) {
      throw new BadInputException(
          "the counts add up to " + starts.getLast() + ", but there are " + total + " boxes");
    }
    return starts;
  }

  static Tensor of(List<? extends List<?>> pictures) {
    return Tensor.of(pictures.stream().mapToInt(List::size).toArray(), pictures.size());
  }
}
