package dev.oarlock.document.internal.sheet;

import dev.oarlock.document.tree.Box;
import dev.oarlock.ocr.shared.Ordering;
import dev.oarlock.vision.content.EmbeddedLine;
import java.awt.geom.AffineTransform;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Turns a page so that most of its text is level, and mirrors one that is read from the right. */
public final class Levelling {
  private static final double QUARTER = Math.PI / 2;

  /** How far the lines of one skewed page differ. */
  private static final double SCATTER = Math.toRadians(1);

  private final int width;
  private final int height;
  private final double angle;
  private final boolean mirrored;
  private final AffineTransform toSheet;
  private final AffineTransform toPage;

  public Levelling(int width, int height, List<EmbeddedLine> lines) {
    this.width = width;
    this.height = height;
    angle = direction(lines.stream().filter(Levelling::hasDirection).toList());
    mirrored =
        Ordering.runsFromTheRight(
            lines.stream().map(EmbeddedLine::text).collect(Collectors.joining()));
    toSheet = AffineTransform.getScaleInstance(mirrored ? -1 : 1, 1);
    toSheet.rotate(-angle);
    toPage = AffineTransform.getRotateInstance(angle);
    toPage.scale(mirrored ? -1 : 1, 1);
  }

  private static double direction(List<EmbeddedLine> lines) {
    if (lines.isEmpty()) {
      return 0;
    }
    double[] votes = new double[4];
    lines.forEach(line -> votes[line.quarters()] += length(line.corners()));
    int most = IntStream.range(0, 4).reduce(0, (best, at) -> votes[at] > votes[best] ? at : best);
    List<EmbeddedLine> along = lines.stream().filter(line -> line.quarters() == most).toList();
    ToDoubleFunction<EmbeddedLine> tilt = line -> Math.IEEEremainder(line.angle(), QUARTER);
    double usual = tilt.applyAsDouble(Medians.item(along, tilt, line -> length(line.corners())));
    double sum = 0;
    double weights = Double.MIN_NORMAL;
    for (EmbeddedLine line : along) {
      if (Math.abs(tilt.applyAsDouble(line) - usual) < SCATTER) {
        double weight = Math.pow(length(line.corners()), 2);
        sum += weight * tilt.applyAsDouble(line);
        weights += weight;
      }
    }
    return most * QUARTER + sum / weights;
  }

  private static boolean hasDirection(EmbeddedLine line) {
    return line.text().length() > 2 && length(line.corners()) > height(line.corners());
  }

  private static double length(List<Point2D> corners) {
    return corners.get(0).distance(corners.get(1));
  }

  /** Across the text. */
  public static double height(List<Point2D> corners) {
    return corners.get(1).distance(corners.get(2));
  }

  /** Whether the line runs across most of the text. */
  public boolean isTurned(EmbeddedLine line) {
    return hasDirection(line)
        && Math.abs(Math.IEEEremainder(line.angle() - angle, Math.PI)) > QUARTER / 3;
  }

  /** Where the page lies. A skewed one's corners stick out. */
  public Rect page() {
    return onSheet(new Rectangle2D.Double(0, 0, width, height));
  }

  /** Around the middles of its sides, so that a skewed box does not grow. */
  public Rect onSheet(List<Point2D> corners) {
    return Rect.around(
        List.of(0, 1, 2, 3),
        side -> {
          Point2D from = toSheet.transform(corners.get(side), null);
          Point2D to = toSheet.transform(corners.get((side + 1) % 4), null);
          double x = (from.getX() + to.getX()) / 2;
          double y = (from.getY() + to.getY()) / 2;
          return new Rect(x, y, x, y);
        });
  }

  public Rect onSheet(Rectangle2D area) {
    return onSheet(
        List.of(
            new Point2D.Double(area.getMinX(), area.getMinY()),
            new Point2D.Double(area.getMaxX(), area.getMinY()),
            new Point2D.Double(area.getMaxX(), area.getMaxY()),
            new Point2D.Double(area.getMinX(), area.getMaxY())));
  }

  public AffineTransform toPage() {
    return new AffineTransform(toPage);
  }

  public Rectangle2D onPage(Rect rect) {
    return toPage.createTransformedShape(rect.shape()).getBounds2D();
  }

  /** Within the page. */
  public Box box(Rect rect) {
    Rectangle2D area = onPage(rect);
    return new Box(
        Math.clamp(Math.round(area.getMinX()), 0, width),
        Math.clamp(Math.round(area.getMinY()), 0, height),
        Math.clamp(Math.round(area.getMaxX()), 0, width),
        Math.clamp(Math.round(area.getMaxY()), 0, height));
  }

  /** Reading order, which does its own mirroring. A block has no text, and several lines. */
  public Ordering.Item item(Rect rect, int lines, String text) {
    Rect seen = mirrored ? new Rect(-rect.right(), rect.top(), -rect.left(), rect.bottom()) : rect;
    return new Ordering.Item(seen.shape(), lines, text);
  }
}
