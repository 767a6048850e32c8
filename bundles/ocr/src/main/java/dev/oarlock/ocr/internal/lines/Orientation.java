package dev.oarlock.ocr.internal.lines;

import dev.oarlock.core.Tensor;
import dev.oarlock.ocr.internal.options.Option;
import dev.oarlock.ocr.internal.options.OptionValues;
import dev.oarlock.vision.shared.Normalization;
import dev.oarlock.vision.shared.Picture;
import dev.oarlock.vision.shared.PictureModel;
import dev.oarlock.vision.shared.Preparation;
import dev.oarlock.vision.shared.Resize;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A classifier that says which way up a page or a line is. */
public final class Orientation {
  /** The size, and the least score, of the line classifier of PP-OCR v2 to v4. */
  private static final int OLD_HEIGHT = 48;

  private static final int OLD_WIDTH = 192;
  private static final double OLD_THRESHOLD = 0.9;

  private final PictureModel model;
  private final int classes;
  private final Function<Picture, float[]> scorer;
  private final double threshold;

  private Orientation(PictureModel model, int classes, Optional<Double> threshold) {
    model.requireOutputRank(2, "orientation classifier");
    this.model = model;
    this.classes = classes;
    this.threshold = threshold.orElse(isOld() ? OLD_THRESHOLD : 0);
    scorer = isOld() ? this::oldScores : new Preparation(model)::scores;
    model
        .output()
        .shape()
        .map(List::getLast)
        .filter(count -> count > 0)
        .ifPresent(this::requireClasses);
  }

  /** A classifier of four directions. */
  public static Orientation ofPages(PictureModel model) {
    return new Orientation(model, 4, Optional.empty());
  }

  /** A classifier of two directions. */
  public static Orientation ofLines(PictureModel model, OptionValues options) {
    return new Orientation(model, 2, Option.CLS_THRESH.given(options).map(Double::valueOf));
  }

  /**
   * Whether it is a line classifier from before {@code inference.yml}, to be used as PaddleOCR 2
   * did.
   */
  private boolean isOld() {
    return classes == 2 && !model.description().steps().isPresent();
  }

  private float[] oldScores(Picture line) {
    Tensor input = PictureModel.batch(1, 3, OLD_HEIGHT, OLD_WIDTH);
    int width = Math.min(OLD_WIDTH, Math.ceilDiv(OLD_HEIGHT * line.width(), line.height()));
    Normalization.centred(false).write(Resize.bilinear(line, width, OLD_HEIGHT), input, 0);
    return model.run(input).getFirst().toFloatArray();
  }

  private void requireClasses(long count) {
    if (count != classes) {
      throw model.refuse(
          "has %s classes, but the orientation of a %s has %s"
              .formatted(count, classes == 2 ? "line" : "page", classes));
    }
  }

  /** The quarter turns anticlockwise that set it upright. */
  public int quarters(Picture picture) {
    float[] scores = scorer.apply(picture);
    requireClasses(scores.length);
    int best = 0;
    for (int other = 1; other < classes; other++) {
      best = scores[other] > scores[best] ? other : best;
    }
    return scores[best] > threshold ? best * 4 / classes : 0;
  }

  boolean isUpsideDown(Picture line) {
    return quarters(line) == 2;
  }

  /** PaddleOCR's turns land one pixel off, and its boxes and scores follow from that. */
  public static Picture turn(Picture picture, int quarters) {
    if (quarters == 0) {
      return picture;
    }
    Picture turned = picture.turned(quarters);
    return turned.cut(
        quarters == 1 ? 0 : -1, quarters == 3 ? 0 : -1, turned.width(), turned.height());
  }
}
