package dev.oarlock.vision.internal.detect;

import dev.oarlock.vision.internal.Sizing;
import dev.oarlock.vision.shared.Description;
import dev.oarlock.vision.shared.Picture;

/** CenterNet's {@code WarpAffine}: the picture in the middle of a black one. */
record Centring(int width, int height) implements Sizing {
  /** OpenCV warps to this part of a pixel. */
  private static final int STEPS = 32;

  static Sizing of(Description step) {
    if (step.get("keep_res").truth(true)) {
      return Centring::padded;
    }
    return new Centring(
        step.get("input_w").whole(512, 1, Description.MAX_SIDE),
        step.get("input_h").whole(512, 1, Description.MAX_SIDE));
  }

  private static Picture padded(Picture picture) {
    int columns = (picture.width() | 31) + 1;
    int rows = (picture.height() | 31) + 1;
    return picture.cut(
        picture.width() / 2 - columns / 2, picture.height() / 2 - rows / 2, columns, rows);
  }

  @Override
  public Picture apply(Picture picture) {
    double scale = (double) Math.max(picture.width(), picture.height()) / width;
    Picture result = Picture.black(width, height);
    for (int y = 0, at = 0; y < height; y++) {
      int row = (int) Math.round(STEPS * ((y - height / 2.0) * scale + picture.height() / 2.0));
      for (int x = 0; x < width; x++) {
        int column = (int) Math.round(STEPS * ((x - width / 2.0) * scale + picture.width() / 2.0));
        for (int channel = 0; channel < 3; channel++) {
          result.bgr()[at++] = (byte) sample(picture, column, row, channel);
        }
      }
    }
    return result;
  }

  private static int sample(Picture picture, int column, int row, int channel) {
    int sum = STEPS * STEPS / 2;
    for (int corner = 0; corner < 4; corner++) {
      int x = Math.floorDiv(column, STEPS) + corner % 2;
      int y = Math.floorDiv(row, STEPS) + corner / 2;
      if (x >= 0 && y >= 0 && x < picture.width() && y < picture.height()) {
        int weight = (STEPS - Math.abs(STEPS * x - column)) * (STEPS - Math.abs(STEPS * y - row));
        sum += weight * (picture.bgr()[3 * (y * picture.width() + x) + channel] & 255);
      }
    }
    return sum / (STEPS * STEPS);
  }
}
