package dev.oarlock.ocr.internal.flow;

import dev.oarlock.core.Tensor;
import dev.oarlock.vision.shared.Normalization;
import dev.oarlock.vision.shared.Picture;
import dev.oarlock.vision.shared.PictureModel;

/** A model such as UVDoc, which flattens the photograph of a curved or folded page. */
final class Unwarping {
  private static final Normalization ZERO_TO_ONE = Normalization.scaled(1 / 255.0, false);

  private final PictureModel model;

  Unwarping(PictureModel model) {
    model.requireOutputRank(4, "model that unwarps");
    this.model = model;
    model
        .output()
        .shape()
        .map(shape -> shape.get(1))
        .filter(planes -> planes > 0)
        .ifPresent(this::requireColour);
  }

  private void requireColour(long planes) {
    if (planes != 3) {
      throw model.refuse("is no model that unwarps: it gives " + planes + " channels, not 3");
    }
  }

  Picture flatten(Picture page) {
    Tensor input = PictureModel.batch(1, 3, page.height(), page.width());
    ZERO_TO_ONE.write(page, input, 0);
    Tensor output = model.run(input).getFirst();
    if (output.type().rank() != 4 || output.size() == 0) {
      throw model.refuse("gives " + output + ", which is no picture");
    }
    requireColour(output.type().size(0, 2));
    Picture flat = Picture.black(output.type().dim(3), output.type().dim(2));
    int pixels = flat.width() * flat.height();
    for (int plane = 0; plane < 3; plane++) {
      for (int pixel = 0; pixel < pixels; pixel++) {
        // PaddleOCR truncates.
        int level = (int) ((float) output.getDouble(plane * pixels + pixel) * 255);
        flat.bgr()[3 * pixel + plane] = (byte) Math.clamp(level, 0, 255);
      }
    }
    return flat;
  }
}
