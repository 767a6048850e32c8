package dev.oarlock.ocr.internal.lines;

import dev.oarlock.ocr.internal.detect.Detector;
import dev.oarlock.ocr.internal.options.Option;
import dev.oarlock.ocr.internal.options.OptionValues;
import dev.oarlock.ocr.internal.recognize.Reading;
import dev.oarlock.ocr.internal.recognize.Recognizer;
import dev.oarlock.vision.geometry.Crop;
import dev.oarlock.vision.geometry.Point;
import dev.oarlock.vision.geometry.Quad;
import dev.oarlock.vision.shared.Picture;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds a picture's lines, sets each upright, and reads it. Safe for any number of threads. */
public final class LineReader {
  private final Detector detector;
  private final Recognizer recognizer;
  private final Optional<Turning> turning;

  /** Without a classifier no line is turned. */
  public LineReader(
      Detector detector,
      Recognizer recognizer,
      Optional<Orientation> classifier,
      OptionValues options) {
    this.detector = detector;
    this.recognizer = recognizer;
    turning =
        classifier.map(
            model ->
                new Turning(
                    lines -> recognizer.forEachLine(lines, model::isUpsideDown),
                    recognizer::read,
                    Option.RETRY_THRESH.number(options)));
  }

  /** Each line's corners, in PaddleOCR's order. */
  public List<List<Point>> detect(Picture page) {
    return Headlines.merge(detector.detect(page), boxes -> recognize(page, boxes));
  }

  /** One line for each box of four corners. */
  public List<Line> recognize(Picture page, List<List<Point>> boxes) {
    return recognize(boxes, recognizer.forEachLine(boxes, box -> Crop.of(page, box)));
  }

  /** Of a picture that is one line. A tall one is read downwards. */
  public Line recognize(Picture line) {
    Quad whole = Quad.level(0, 0, line.width(), line.height());
    return recognize(List.of(whole.corners()), List.of(line.turned(whole.quartersToLevel())))
        .getFirst();
  }

  private List<Line> recognize(List<List<Point>> boxes, List<Picture> crops) {
    List<Turning.Attempt> attempts =
        turning.isPresent()
            ? turning.get().read(crops, boxes.stream().map(Quad::ofLine).toList())
            : recognizer.read(crops).stream()
                .map(reading -> new Turning.Attempt(false, reading))
                .toList();
    return IntStream.range(0, boxes.size())
        .mapToObj(
            at -> {
              Reading reading = attempts.get(at).reading();
              return new Line(
                  boxes.get(at),
                  attempts.get(at).turned(),
                  recognizer.logicalText(reading),
                  reading);
            })
        .toList();
  }
}
