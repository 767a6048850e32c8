package dev.oarlock.ocr.internal.flow;

import dev.oarlock.ocr.internal.detect.BoxOrder;
import dev.oarlock.ocr.internal.lines.Line;
import dev.oarlock.ocr.internal.lines.LineReader;
import dev.oarlock.ocr.internal.lines.Orientation;
import dev.oarlock.ocr.internal.options.OptionValues;
import dev.oarlock.ocr.internal.page.PageLine;
import dev.oarlock.ocr.internal.page.PageReading;
import dev.oarlock.vision.content.EmbeddedLine;
import dev.oarlock.vision.content.PageContent;
import dev.oarlock.vision.content.Patch;
import dev.oarlock.vision.geometry.Point;
import dev.oarlock.vision.shared.Frame;
import dev.oarlock.vision.shared.Picture;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Recognises a page's pixels, and joins what it finds with the page's own text. */
record ContentReader(Stages stages, OptionValues options, Turns detections) {
  /** How much of a recognised line the page's own text there must spell, to be the same line. */
  private static final double SAME_TEXT = 0.7;

  PageReading read(PageContent content) {
    Optional<Integer> turn = stages.pageOrientation().map(model -> quarters(model, content));
    int quarters = turn.orElse(0);
    Placement placement = Placement.turning(content.frame(), quarters);
    List<PageLine> lines = new ArrayList<>(content.lines().stream().map(placement::of).toList());
    Optional<Picture> unwarped = Optional.empty();
    if (content.pixels().isPresent()) {
      Patch patch = content.pixels().get();
      Picture turned = Orientation.turn(patch.picture(), quarters);
      unwarped = stages.unwarping().map(model -> model.flatten(turned));
      Picture upright = unwarped.orElse(turned);
      placement =
          unwarped.isPresent() ? Placement.of(upright) : placement.of(patch.area(), upright);
      join(lines, recognize(upright, patch.surplus()).stream().map(placement::of).toList());
    }
    return new PageReading(
        placement.width(),
        placement.height(),
        turn.map(count -> 90 * count).orElse(-1),
        unwarped,
        stages.lineOrientation().isPresent(),
        content.lines().isEmpty() ? lines : BoxOrder.sorted(lines, line -> line.box().getFirst()),
        content.warnings(),
        options);
  }

  /** The classifier is asked about a scan; a page that is mostly its own text tells by that. */
  private static int quarters(Orientation classifier, PageContent content) {
    Frame frame = content.frame();
    double half = 0.5 * frame.width() * frame.height();
    Patch scan = content.pixels().orElse(null);
    if (scan != null
        && content.lines().size() < 5
        && (content.lines().isEmpty() || scan.area().getWidth() * scan.area().getHeight() > half)) {
      return classifier.quarters(scan.picture());
    }
    int[] characters = new int[4];
    for (EmbeddedLine line : content.lines()) {
      int quarters = line.quarters();
      boolean isColumn =
          quarters == 1 && line.text().codePoints().anyMatch(Character::isIdeographic);
      characters[isColumn ? 0 : quarters] += line.text().length();
    }
    return IntStream.range(0, 4)
        .reduce(0, (best, at) -> characters[at] > characters[best] ? at : best);
  }

  /** Finds lines in as few pixels as the print allows, and reads them in all. */
  private List<Line> recognize(Picture picture, double surplus) {
    LineReader reader = stages.lineReader(options);
    Picture coarse = PrintSize.shrunk(picture, surplus);
    float across = (float) picture.width() / coarse.width();
    float down = (float) picture.height() / coarse.height();
    UnaryOperator<Point> enlarged =
        at -> new Point(Math.round(across * at.x()), Math.round(down * at.y()));
    List<List<Point>> boxes = detections.take(() -> reader.detect(coarse));
    return reader.recognize(
        picture, boxes.stream().map(box -> box.stream().map(enlarged).toList()).toList());
  }

  /** A scan can show the very words that are set on top of it, and so can their outline. */
  private static void join(List<PageLine> own, List<PageLine> recognized) {
    own.addAll(recognized.stream().filter(line -> !isAmong(own, line)).toList());
  }

  private static boolean isAmong(List<PageLine> own, PageLine line) {
    String there =
        own.stream()
            .filter(
                other ->
                    other.run().quad().contains(line.run().quad().centre())
                        || line.run().quad().contains(other.run().quad().centre()))
            .map(PageLine::text)
            .collect(Collectors.joining());
    return !there.isEmpty() && Proofreading.shareFound(line.text(), there) >= SAME_TEXT;
  }
}
