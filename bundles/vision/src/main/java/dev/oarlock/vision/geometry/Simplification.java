package dev.oarlock.vision.geometry;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** Douglas and Peucker's method for a closed outline, with the corners that OpenCV keeps. */
public record Simplification(Polygon outline, double tolerance) {
  /** How often it goes to the farthest corner, to find the two at which the outline is cut. */
  private static final int HOPS = 3;

  /** Without the corners that lie within the tolerance of a straight line between others. */
  public static Polygon of(Polygon outline, double tolerance) {
    Simplification method = new Simplification(outline, tolerance);
    return new Polygon(method.straightened(method.split()));
  }

  private List<Point> split() {
    int size = outline.corners().size();
    int start = 0;
    int opposite = 0;
    for (int hop = 0; hop < HOPS; hop++) {
      start = opposite % size;
      Point from = outline.corner(start);
      opposite = greatest(start, start + size, at -> outline.corner(at).minus(from).length());
    }
    if (outline.corner(opposite).minus(outline.corner(start)).length() <= tolerance) {
      return List.of(outline.corner(start));
    }
    List<Point> kept = new ArrayList<>();
    Deque<Integer> ends = new ArrayDeque<>(List.of(opposite, start + size));
    while (!ends.isEmpty()) {
      Point from = outline.corner(start);
      Point to = outline.corner(ends.getFirst());
      IntToDoubleFunction offset = at -> offset(from, outline.corner(at), to);
      int farthest = greatest(start, ends.getFirst(), offset);
      if (offset.applyAsDouble(farthest) > tolerance) {
        ends.push(farthest);
      } else {
        kept.add(from);
        start = ends.pop();
      }
    }
    return kept;
  }

  /** The first of the greatest. */
  private static int greatest(int from, int until, IntToDoubleFunction measure) {
    int best = from;
    for (int at = from + 1; at < until; at++) {
      best = measure.applyAsDouble(at) > measure.applyAsDouble(best) ? at : best;
    }
    return best;
  }

  /** Of a corner from the line through two others. */
  private static double offset(Point from, Point corner, Point to) {
    Point line = to.minus(from);
    return Math.abs(corner.minus(from).cross(line)) / line.length();
  }

  /** The splitting leaves corners on slanted sides, since it never joins its parts. */
  private List<Point> straightened(List<Point> ring) {
    List<Point> kept = new ArrayList<>();
    int left = ring.size();
    for (int at = 0; at < ring.size(); at++) {
      Point before = kept.isEmpty() ? ring.getLast() : kept.getLast();
      if (left > 2
          && isOnSlant(
              before, ring.get(at), at + 1 < ring.size() ? ring.get(at + 1) : kept.getFirst())) {
        left--;
        at++;
      }
      if (at < ring.size()) {
        kept.add(ring.get(at));
      }
    }
    return kept;
  }

  private boolean isOnSlant(Point from, Point corner, Point to) {
    return from.x() != to.x()
        && from.y() != to.y()
        && corner.minus(from).dot(to.minus(corner)) >= 0
        && offset(from, corner, to) <= tolerance * Math.sqrt(0.5);
  }
}
