package dev.oarlock.ocr;

import dev.oarlock.ocr.internal.export.TextRun;
import dev.oarlock.ocr.internal.lines.WordSplitter;
import dev.oarlock.ocr.internal.page.PageLine;
import dev.oarlock.vision.geometry.Point;
import dev.oarlock.vision.geometry.Quad;
import java.util.List;
import java.util.Optional;

/**
 * One line of a page.
 *
 * @param score how sure the recogniser is, from 0 to 1; 1 for a PDF's own text
 * @param box four corners, clockwise from the top left
 * @param turned whether it stands upside down
 * @param words in the order of the text
 */
public record TextLine(
    String text, double score, List<Corner> box, boolean turned, Source source, List<Word> words) {
  /** In pixels from the page's top left. */
  public record Corner(int x, int y) {}

  /**
   * What stands between two spaces, or one Chinese or Japanese character.
   *
   * @param box four corners, clockwise from the word's own top left, however it is turned
   */
  public record Word(String text, double score, List<Corner> box) {
    /** Copies the box. */
    public Word {
      box = fourCorners(box);
    }
  }

  /** Where a line's text came from. */
  public enum Source {
    /** The recogniser read it from pixels. */
    OCR,
    /** The PDF holds it as text. */
    TEXT_LAYER
  }

  /** Copies the lists. */
  public TextLine {
    box = fourCorners(box);
    words = List.copyOf(words);
  }

  /** A level line that was recognised for sure, such as a test needs. Its words share its box. */
  public static TextLine of(String text, int left, int top, int width, int height) {
    Quad quad = Quad.level(left, top, left + width, top + height);
    TextRun run = new TextRun(text, quad, 1, WordSplitter.spread(text, quad), true);
    return of(new PageLine(run, quad.corners(), false, Optional.empty()));
  }

  static TextLine of(PageLine line) {
    return new TextLine(
        line.text(),
        line.score(),
        corners(line.box()),
        line.turned(),
        line.run().recognized() ? Source.OCR : Source.TEXT_LAYER,
        line.run().words().stream()
            .map(word -> new Word(word.text(), word.score(), corners(word.quad().corners())))
            .toList());
  }

  PageLine toPageLine() {
    Quad quad = Quad.ofLine(points(box)).turned(turned ? 2 : 0);
    var placed = words.stream().map(TextLine::placed).toList();
    TextRun run = new TextRun(text, quad, score, placed, source == Source.OCR);
    return new PageLine(run, points(box), turned, Optional.empty());
  }

  private static dev.oarlock.ocr.internal.lines.Word placed(Word word) {
    return new dev.oarlock.ocr.internal.lines.Word(
        word.text, new Quad(points(word.box)), word.score);
  }

  static List<Corner> corners(List<Point> points) {
    return points.stream().map(at -> new Corner(Math.round(at.x()), Math.round(at.y()))).toList();
  }

  private static List<Point> points(List<Corner> corners) {
    return corners.stream().map(at -> new Point(at.x, at.y)).toList();
  }

  private static List<Corner> fourCorners(List<Corner> box) {
    if (box.size() != 4) {
      throw new IllegalArgumentException("a box has 4 corners, not " + box.size());
    }
    return List.copyOf(box);
  }

  /** The same as {@link #turned}. */
  public boolean isTurned() {
    return turned;
  }

  @Override
  public String toString() {
    return text;
  }
}
