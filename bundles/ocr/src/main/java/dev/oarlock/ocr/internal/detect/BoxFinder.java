package dev.oarlock.ocr.internal.detect;

import dev.oarlock.ocr.internal.options.Option;
import dev.oarlock.ocr.internal.options.OptionValues;
import dev.oarlock.vision.geometry.Point;
import dev.oarlock.vision.geometry.Rectangle;
import dev.oarlock.vision.geometry.Unclip;
import dev.oarlock.vision.shared.Deadline;
import dev.oarlock.vision.shared.Description;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Finds the lines' boxes in a text map: the post-processing of DB, differentiable binarisation.
 *
 * @param maxCandidates how many patches are examined, from the bottom of the page up
 * @param scoreOutline whether a box is scored by its patch's outline, not by its rectangle
 */
record BoxFinder(
    double threshold,
    double boxThreshold,
    double unclipRatio,
    int maxCandidates,
    boolean dilate,
    boolean scoreOutline) {
  private static final int MIN_CORE = 3;
  private static final int MIN_BOX = 5;

  static BoxFinder of(OptionValues options, Description after) {
    return new BoxFinder(
        Option.DET_THRESH.number(options),
        Option.DET_BOX_THRESH.number(options),
        Option.DET_UNCLIP_RATIO.number(options),
        Option.DET_MAX_CANDIDATES.isSet(options)
            ? Option.DET_MAX_CANDIDATES.whole(options)
            : Integer.MAX_VALUE,
        Option.DET_DILATION.isSet(options)
            ? Option.DET_DILATION.truth(options)
            : after.get("use_dilation").truth(false),
        Option.DET_SCORE_MODE
            .given(options)
            .orElse(after.get("score_mode").text("fast"))
            .equals("slow"));
  }

  /** In PaddleOCR's order, with whole corners on a page of that size. */
  List<List<Point>> find(TextMap map, int width, int height) {
    double scaleX = (double) width / map.width();
    double scaleY = (double) height / map.height();
    Deque<Optional<Rectangle>> candidates = new ArrayDeque<>();
    map.mask((float) threshold, dilate)
        .trace(
            border -> {
              candidates.addFirst(box(map, border));
              if (candidates.size() > maxCandidates) {
                candidates.removeLast();
              }
            });
    UnaryOperator<Point> toPage =
        at -> new Point(scaled(at.x(), scaleX, width), scaled(at.y(), scaleY, height));
    return BoxOrder.sorted(
        candidates.stream()
            .flatMap(Optional::stream)
            .map(box -> box.corners().stream().map(toPage).toList())
            .toList());
  }

  private Optional<Rectangle> box(TextMap map, List<Point> border) {
    Deadline.check();
    Rectangle core = Rectangle.around(border);
    if (core.shortSide() < MIN_CORE
        || map.meanInside(scoreOutline ? border : core.corners()) < boxThreshold) {
      return Optional.empty();
    }
    return Optional.of(Rectangle.around(Unclip.of(core.corners(), unclipRatio)))
        .filter(box -> box.shortSide() >= MIN_BOX);
  }

  private static int scaled(float position, double scale, int size) {
    return Math.clamp((long) Math.rint(position * (float) scale), 0, size);
  }
}
