package dev.oarlock.vision.structure;

import dev.oarlock.vision.geometry.Polygon;
import dev.oarlock.vision.internal.detect.Found;
import java.awt.Shape;
import java.awt.geom.Rectangle2D;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A part of a page, as a layout model sees it. */
public final class Region {
  private final Found found;
  private final Rectangle2D box = new Rectangle2D.Double();
  private final Shape outline;

  Region(Found found) {
    this.found = found;
    outline = new Polygon(found.outline()).shape();
    List<Double> sides = found.coordinates();
    if (sides.size() == 4) {
      box.setFrameFromDiagonal(sides.get(0), sides.get(1), sides.get(2), sides.get(3));
    } else {
      box.setFrame(outline.getBounds2D());
    }
  }

  /** One that no model has found. */
  public Region(String label, double score, Rectangle2D box) {
    this(
        new Found(
            0,
            label,
            score,
            List.of(box.getMinX(), box.getMinY(), box.getMaxX(), box.getMaxY()),
            null));
  }

  /** Of the regions whose outline holds a line's centre and whose box half of it, the smallest. */
  public static Optional<Region> holding(List<Region> regions, Rectangle2D line) {
    return regions.stream()
        .filter(region -> region.outline.contains(line.getCenterX(), line.getCenterY()))
        .filter(region -> 2 * Areas.shared(region.box, line) >= Areas.of(line))
        .min(Comparator.comparingDouble(region -> Areas.of(region.box)));
  }

  /** In the model's own words. */
  public String label() {
    return found.label();
  }

  /** What its label means. */
  public Role role() {
    return Role.of(label());
  }

  /** In pixels. */
  public Rectangle2D box() {
    return box.getBounds2D();
  }

  /** With PaddleX's keys. */
  public Map<String, Object> toJson() {
    return found.toJson();
  }
}
