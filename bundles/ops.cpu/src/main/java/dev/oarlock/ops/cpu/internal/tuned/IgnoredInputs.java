package dev.oarlock.ops.cpu.internal.tuned;

/**
 * Tells from a few columns whether a matrix all but ignores one of its inputs. Nothing in training
 * keeps such an input small, so it may take most of a pixel's range from those that count.
 */
final class IgnoredInputs {
  private static final int SAMPLED_COLUMNS = 8;

  /** Of a column's largest weight. */
  private static final float NEGLIGIBLE = 1e-3f;

  private IgnoredInputs() {}

  static boolean exist(Panels.Column source, int length, int columns) {
    boolean[] counts = new boolean[length];
    float[] column = new float[length];
    for (int sample = 0; sample < SAMPLED_COLUMNS; sample++) {
      source.fill((int) ((long) sample * columns / SAMPLED_COLUMNS), column);
      float least = NEGLIGIBLE * Weights.largest(column, length);
      for (int at = 0; at < length; at++) {
        counts[at] |= Math.abs(column[at]) > least;
      }
    }
    for (boolean input : counts) {
      if (!input) {
        return true;
      }
    }
    return false;
  }
}
