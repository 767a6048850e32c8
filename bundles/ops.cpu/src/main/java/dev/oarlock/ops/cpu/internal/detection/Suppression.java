package dev.oarlock.ops.cpu.internal.detection;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Greedy non-maximum suppression.
 *
 * @param decay below 1, lowers a threshold above 0.5 with each box that is kept
 */
record Suppression(float threshold, float decay, int extra) {
  /** Of the candidates, which come best first, those that overlap no earlier one that is kept. */
  <T> List<T> keep(List<T> candidates, Function<T, Box> boxOf) {
    List<T> kept = new ArrayList<>();
    List<Box> boxes = new ArrayList<>();
    float limit = threshold;
    for (T candidate : candidates) {
      Box box = boxOf.apply(candidate);
      boolean free = true;
      for (int at = 0; free && at < boxes.size(); at++) {
        free = box.overlap(boxes.get(at), extra) <= limit;
      }
      if (free) {
        kept.add(candidate);
        boxes.add(box);
        limit *= decay < 1 && limit > 0.5f ? decay : 1;
      }
    }
    return kept;
  }
}
