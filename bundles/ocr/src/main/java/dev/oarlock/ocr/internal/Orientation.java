package dev.oarlock.ocr.internal;

import java.util.ArrayList;
import dev.oarlock.core.BadModelException;
import java.util.function.Function;
import java.util.List;
import dev.oarlock.vision.shared.Normalization;
import dev.oarlock.ocr.OcrOptions;
import dev.oarlock.vision.shared.Picture;
import dev.oarlock.vision.shared.PictureModel;
import dev.oarlock.vision.shared.Preparation;
import dev.oarlock.vision.shared.Resize;
import dev.oarlock.core.Tensor;

/** The classifiers that say which way up a page or a line is. */
final class Orientation {
  /** The size, and the least score, of the line classifier of PP-OCR v2 to v4. */
  private static final int OLD_HEIGHT = 48;

  private static final int OLD_WIDTH = 192;
  private static final double OLD_THRESHOLD = 0.9;

  private final PictureModel model;
  private final Function<List<Picture>, List<float[]>> scorer;
  private final int classes;
  private final double threshold;

  private Orientation(PictureModel model, Function<List<Picture>, List<float[]>> scorer, int classes, double threshold) {
    model.requireOutputRank(2, "orientation classifier");
    this.model = model;
    this.scorer = scorer;
    this.classes = classes;
    this.threshold = threshold;
    model.model().outputs().getFirst().shape().map(List::getLast).filter(count -> count > 0).ifPresent(this::requireClasses);
  }

  static Orientation ofPages(PictureModel model) {
    return new Orientation(model, new Preparation(model)::scores, 4, 0);
  }

  static Orientation ofLines(PictureModel model, OcrOptions options) {
    boolean described = model.description().steps().isPresent();
    double usual = described ? 0 : OLD_THRESHOLD;
    return new Orientation(
        model,
        described ? new Preparation(model)::scores : lines -> oldScores(model, lines),
        2,
        Option.CLS_THRESH.isSet(options) ? Option.CLS_THRESH.number(options) : usual);
  }

  private static List<float[]> oldScores(PictureModel model, List<Picture> lines) {
    List<float[]> scores = new ArrayList<>();
    for (Picture line : lines) {
      Tensor input = PictureModel.batch(1, 3, OLD_HEIGHT, OLD_WIDTH);
      int width = Math.min(OLD_WIDTH, Math.ceilDiv(OLD_HEIGHT * line.width(), line.height()));
      Normalization.centred().write(Resize.bilinear(line, width, OLD_HEIGHT), input, 0);
      scores.add(model.run(input).toFloatArray());
    }
    return scores;
  }

  private void requireClasses(long count) {
    if (count != classes) {
      throw new BadModelException(
          model.path() + " has " + count + " classes, but the orientation of a " + (classes == 2 ? "line" : "page") + " has " + classes);
    }
  }

  /** For each picture, the quarter turns anticlockwise that set it upright. */
  List<Integer> quarters(List<Picture> pictures) {
    List<Integer> quarters = new ArrayList<>();
    for (float[] scores : scorer.apply(pictures)) {
      requireClasses(scores.length);
      int best = 0;
      for (int other = 1; other < classes; other++) {
        best = scores[other] > scores[best] ? other : best;
      }
      quarters.add(scores[best] > threshold ? best * 4 / classes : 0);
    }
    return quarters;
  }

  /** PaddleOCR's turns land one pixel off, and its boxes and scores follow from that. */
  static Picture turn(Picture picture, int quarters) {
    if (quarters == 0) {
      return picture;
    }
    Picture turned = picture.turned(quarters);
    return turned.cut(quarters == 1 ? 0 : -1, quarters == 3 ? 0 : -1, turned.width(), turned.height());
  }
}
