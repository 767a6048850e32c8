package dev.oarlock.vision.shared;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import dev.oarlock.core.Tensor;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** Turns pixels into a model's input planes. */
public final class Normalization {
  private static final List<Double> IMAGENET_MEAN = List.of(0.485, 0.456, 0.406);
  private static final List<Double> IMAGENET_STD = List.of(0.229, 0.224, 0.225);

  /** For each plane, the value of each of the 256 levels. */
  private final float[][] levels;

  private final boolean redFirst;

  private Normalization(float[][] levels, boolean redFirst) {
    this.levels = levels;
    this.redFirst = redFirst;
  }

  /** From -1 to 1. */
  public static Normalization centred(boolean redFirst) {
    float[] levels = new float[256];
    for (int level = 0; level < 256; level++) {
      levels[level] = (level / 255f - 0.5f) / 0.5f;
    }
    return new Normalization(new float[][] {levels, levels, levels}, redFirst);
  }

  /** As a {@code NormalizeImage} step says; what it leaves out is as for ImageNet. */
  public static Normalization of(Description step, int planes, boolean redFirst) {
    double scale = step.get("scale").number(1 / 255.0);
    List<Double> mean = step.get("mean").numbers(planes, IMAGENET_MEAN);
    List<Double> std = step.get("std").numbers(planes, IMAGENET_STD);
    if (std.contains(0.0)) {
      throw step.get("std").refuse("must not be 0");
    }
    float[][] levels = new float[planes][256];
    for (int plane = 0; plane < planes; plane++) {
      float factor = (float) (scale / std.get(plane));
      float offset = (float) (-mean.get(plane) / std.get(plane));
      for (int level = 0; level < 256; level++) {
        levels[plane][level] = level * factor + offset;
      }
    }
    return new Normalization(levels, redFirst);
  }

  public int planes() {
    return levels.length;
  }

  /**
   * Fills the left of one item of a batch, which is as high as the picture and at least as wide.
   */
  public void write(Picture picture, Tensor batch, int item) {
    int width = batch.shape()[3];
    float[] row = new float[picture.width()];
    for (int plane = 0; plane < levels.length; plane++) {
      int channel = redFirst ? 2 - plane : plane;
      long start = ((long) item * levels.length + plane) * picture.height() * width;
      for (int y = 0; y < picture.height(); y++) {
        lookUp(picture.bgr(), 3 * y * row.length + channel, levels[plane], row);
        MemorySegment.copy(
            row, 0, batch.memory(), JAVA_FLOAT, 4 * (start + (long) y * width), row.length);
      }
    }
  }

  private static void lookUp(byte[] pixels, int from, float[] levels, float[] into) {
    for (int x = 0; x < into.length; x++) {
      into[x] = levels[pixels[from + 3 * x] & 255];
    }
  }
}
