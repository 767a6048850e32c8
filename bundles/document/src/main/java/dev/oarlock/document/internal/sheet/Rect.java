package dev.oarlock.document.internal.sheet;

import java.awt.geom.Rectangle2D;
import java.util.Collection;
import java.util.function.Function;

/** A rectangle on the sheet, where y grows downwards. */
public record Rect(double left, double top, double right, double bottom) {

  /** Of at least one. */
  public static <T> Rect around(Collection<T> items, Function<T, Rect> rect) {
    return items.stream().map(rect).reduce(Rect::with).orElseThrow();
  }

  public Rectangle2D shape() {
    return new Rectangle2D.Double(left, top, width(), height());
  }

  public double width() {
    return right - left;
  }

  public double height() {
    return bottom - top;
  }

  public double area() {
    return width() * height();
  }

  /** Of its centre, as {@link #y} is. */
  public double x() {
    return (left + right) / 2;
  }

  public double y() {
    return (top + bottom) / 2;
  }

  public Rect with(Rect other) {
    return new Rect(
        Math.min(left, other.left),
        Math.min(top, other.top),
        Math.max(right, other.right),
        Math.max(bottom, other.bottom));
  }

  public Rect grown(double margin) {
    return new Rect(left - margin, top - margin, right + margin, bottom + margin);
  }

  /** With x and y exchanged, so that what is written for rows serves for columns. */
  @SuppressWarnings("ArgumentSelectionDefectChecker")
  public Rect transposed() {
    return new Rect(top, left, bottom, right);
  }

  /** Whether the other's centre lies in it. */
  public boolean holds(Rect other) {
    return left <= other.x() && other.x() < right && top <= other.y() && other.y() < bottom;
  }

  /** Negative where there is a gap, as {@link #sharedHeight} is. */
  public double sharedWidth(Rect other) {
    return Math.min(right, other.right) - Math.max(left, other.left);
  }

  public double sharedHeight(Rect other) {
    return Math.min(bottom, other.bottom) - Math.max(top, other.top);
  }

  public boolean meets(Rect other) {
    return sharedWidth(other) >= 0 && sharedHeight(other) >= 0;
  }

  /** The share of its area that lies in the other. */
  public double shareIn(Rect other) {
    return meets(other) ? sharedWidth(other) * sharedHeight(other) / area() : 0;
  }
}
