package dev.oarlock.vision.content;

import java.awt.geom.Point2D;
import java.util.List;

/**
 * A line of a PDF's own text.
 *
 * @param text in logical order
 * @param corners in the page's frame, clockwise from the text's own top left
 * @param words in logical order
 */
public record EmbeddedLine(String text, List<Point2D> corners, List<Word> words) {
  /** What stands between spaces, or one Chinese character. Its corners are as the line's. */
  public record Word(String text, List<Point2D> corners, Lettering lettering) {}

  /** Of its baseline, in radians clockwise. */
  public double angle() {
    Point2D start = corners.get(0);
    Point2D end = corners.get(1);
    return Math.atan2(end.getY() - start.getY(), end.getX() - start.getX());
  }

  /** The nearest quarter turns to its {@link #angle}, from 0 to 3. */
  public int quarters() {
    return Math.floorMod(Math.round(angle() / (Math.PI / 2)), 4);
  }
}
