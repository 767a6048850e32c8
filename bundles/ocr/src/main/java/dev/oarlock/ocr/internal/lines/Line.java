package dev.oarlock.ocr.internal.lines;

import dev.oarlock.ocr.internal.recognize.Reading;
import dev.oarlock.vision.geometry.Point;
import dev.oarlock.vision.geometry.Quad;
import java.util.List;

/**
 * A line that was read from pixels.
 *
 * @param box whole corners, clockwise from the top left, as PaddleOCR gives them
 * @param turned whether it was found upside down
 * @param text in logical order, which for Arabic is not that of the reading
 */
public record Line(List<Point> box, boolean turned, String text, Reading reading) {
  /** Its box, in the direction in which it was read. */
  public Quad quad() {
    return Quad.ofLine(box).turned(turned ? 2 : 0);
  }

  /** How sure the recogniser is, from 0 to 1. */
  public double score() {
    return reading.score();
  }

  /** In the order of the text. */
  public List<Word> words() {
    return WordSplitter.split(text, reading, quad());
  }
}
