package dev.oarlock.ocr.internal.page;

import dev.oarlock.ocr.internal.export.TextRun;
import dev.oarlock.ocr.internal.recognize.Reading;
import dev.oarlock.vision.geometry.Point;
import java.util.List;
import java.util.Optional;

/**
 * A line in its page's frame, whether recognised or taken from a PDF.
 *
 * @param box whole corners, clockwise from the top left, as PaddleOCR gives them
 * @param turned whether it stands upside down
 * @param reading what the recogniser saw, if it read the line
 */
public record PageLine(TextRun run, List<Point> box, boolean turned, Optional<Reading> reading) {
  public String text() {
    return run.text();
  }

  public double score() {
    return run.score();
  }
}
