package dev.oarlock.ops.detection;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.op.Call;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.Volume;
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

  /** Paddle 1 has no counts, and keeps the pictures apart as LoD sequences. */
  static Tensor asSequences(Tensor rows, List<? extends List<?>> pictures) {
    return rows.withLod(List.of(starts(rows, List.of(of(pictures)))));
  }

  @FunctionalInterface
  interface BoxTask {
    void run(int firstPlane, int box);
  }

  /** For a step whose inputs are a feature map, boxes, and perhaps their counts. */
  static void forEachBox(Call call, Volume map, BoxTask task) {
    List<Integer> starts = starts(call.input(1), call.inputs(2));
    Checks.count("pictures", map.count(), starts.size() - 1);
    for (int picture = 0; picture < map.count(); picture++) {
      int first = starts.get(picture);
      int firstPlane = picture * map.channels();
      call.parallel(starts.get(picture + 1) - first, (box, _) -> task.run(firstPlane, first + box));
    }
  }

  static Tensor of(List<? extends List<?>> pictures) {
    return Tensor.of(pictures.stream().mapToInt(List::size).toArray(), pictures.size());
  }
}
