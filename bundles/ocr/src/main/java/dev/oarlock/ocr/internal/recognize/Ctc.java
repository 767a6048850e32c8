package dev.oarlock.ocr.internal.recognize;

import java.util.ArrayList;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import java.util.List;
import java.lang.foreign.MemorySegment;
import dev.oarlock.core.Tensor;

/** Greedy CTC decoding. The classes are a blank, then the symbols. */
public record Ctc(List<String> symbols) {
  /**
   * @param chances of shape [lines, steps, classes]
   * @param filled the share of the steps that is not padding
   */
  public Reading decode(Tensor chances, int line, double filled) {
    int steps = chances.shape()[1];
    float[] row = new float[symbols.size() + 1];
    List<String> read = new ArrayList<>();
    List<Integer> starts = new ArrayList<>();
    double sum = 0;
    int before = 0;
    for (int step = 0; step < steps; step++) {
      long start = ((long) line * steps + step) * row.length;
      int best = 0;
      // Most steps are blank, and past one half no other class can win.
      if (chances.memory().getAtIndex(JAVA_FLOAT, start) <= 0.5f) {
        MemorySegment.copy(chances.memory(), JAVA_FLOAT, 4 * start, row, 0, row.length);
        best = firstMaximum(row);
      }
      if (best != 0 && best != before) {
        read.add(symbols.get(best - 1));
        starts.add(step);
        sum += row[best];
      }
      before = best;
    }
    return new Reading(read, starts, steps * filled, (float) (sum / Math.max(1, read.size())));
  }

  private static int firstMaximum(float[] row) {
    int best = 0;
    float most = row[0];
    for (int at = 1; at < row.length && most <= 0.5f; at++) {
      if (row[at] > most) {
        best = at;
        most = row[at];
      }
    }
    return best;
  }
}
