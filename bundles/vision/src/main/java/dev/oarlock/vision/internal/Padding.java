package dev.oarlock.vision.internal;

import dev.oarlock.core.Tensor;
import dev.oarlock.vision.shared.Normalization;
import dev.oarlock.vision.shared.Picture;
import dev.oarlock.vision.shared.PictureModel;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Fills up a model's input at the right and the bottom.
 *
 * @param fill each plane's value, as the model sees it
 */
public record Padding(int width, int height, List<Double> fill) {
  public static final Padding NONE = new Padding(0, 0, List.of(0.0, 0.0, 0.0));

  /** For a step that comes before the normalisation. */
  public Padding normalized(Normalization normalization) {
    return new Padding(
        width,
        height,
        IntStream.range(0, 3).mapToObj(plane -> normalization.of(plane, fill.get(plane))).toList());
  }

  /** A batch of one, with zeros beyond the padding up to a multiple of the stride. */
  public Tensor input(Picture picture, Normalization normalization, int stride) {
    int right = Math.max(width, picture.width());
    int bottom = Math.max(height, picture.height());
    int rows = (int) Sizing.roundedUp(bottom, stride);
    int columns = (int) Sizing.roundedUp(right, stride);
    Tensor batch = PictureModel.batch(1, 3, rows, columns);
    for (int plane = 0; plane < 3; plane++) {
      double value = fill.get(plane);
      for (int y = 0; y < bottom; y++) {
        for (int x = y < picture.height() ? picture.width() : 0; x < right; x++) {
          batch.setDouble((plane * rows + y) * columns + x, value);
        }
      }
    }
    normalization.write(picture, batch, 0);
    return batch;
  }
}
