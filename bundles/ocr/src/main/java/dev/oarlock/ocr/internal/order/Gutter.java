package dev.oarlock.ocr.internal.order;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** White space that runs down through the bands {@code from} to {@code to}, exclusive. */
record Gutter(double left, double right, int from, int to) {
  /** In lines: white space across all columns ends them, and less parts them from a heading. */
  private static final double SECTION_GAP = 3.5;

  private static final double HEADING_GAP = 1.5;

  /** The most bands that a running header, a footer or a heading has. */
  private static final int HEADING_BANDS = 2;

  /** The tallest first. */
  static List<Gutter> all(List<List<Cell>> bands, double lineHeight) {
    List<Gutter> found = new ArrayList<>();
    List<Gutter> open = new ArrayList<>();
    for (int band = 0; band < bands.size(); band++) {
      int at = band;
      open.removeIf(gutter -> gutter.to <= at);
      // The lines of neighbouring columns need not be level, so two bands are looked at together.
      List<Cell> pair = Cell.flatten(bands.subList(band, Math.min(bands.size(), band + 2)));
      for (Gutter gap : gaps(pair, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, band)) {
        if (Double.isFinite(gap.width()) && open.stream().noneMatch(gap::overlaps)) {
          Gutter grown = gap.grown(bands, lineHeight);
          open.add(grown);
          found.add(grown.withoutHeadings(bands, lineHeight));
        }
      }
    }
    found.sort(Comparator.comparingDouble(gutter -> -gutter.height(bands)));
    return found;
  }

  private static List<Gutter> gaps(List<Cell> cells, double left, double right, int band) {
    List<Gutter> gaps = new ArrayList<>();
    double start = left;
    for (Cell cell :
        cells.stream()
            .filter(cell -> cell.right() > left && cell.left() < right)
            .sorted(Comparator.comparingDouble(Cell::left))
            .toList()) {
      gaps.add(new Gutter(start, cell.left(), band, band + 1));
      start = Math.max(start, cell.right());
    }
    gaps.add(new Gutter(start, right, band, band + 1));
    gaps.removeIf(gap -> gap.width() <= 0);
    return gaps;
  }

  private Gutter grown(List<List<Cell>> bands, double lineHeight) {
    Gutter gutter = this;
    for (int step : new int[] {1, -1}) {
      for (int band = from + step; band >= 0 && band < bands.size(); band += step) {
        Optional<Gutter> widest =
            gaps(bands.get(band), gutter.left, gutter.right, band).stream()
                .max(Comparator.comparingDouble(Gutter::width))
                .filter(gap -> gap.width() > lineHeight / 2);
        if (widest.isEmpty()
            || gapAbove(bands, Math.max(band, band - step)) > SECTION_GAP * lineHeight) {
          break;
        }
        gutter =
            new Gutter(
                widest.get().left,
                widest.get().right,
                Math.min(gutter.from, band),
                Math.max(gutter.to, band + 1));
      }
    }
    return gutter;
  }

  /** A page number or the next section's heading may leave a gutter free, and is in no column. */
  private Gutter withoutHeadings(List<List<Cell>> bands, double lineHeight) {
    int first = from;
    int end = to;
    for (int count = 1; count <= HEADING_BANDS && to - from > 2 * count; count++) {
      if (gapAbove(bands, from + count) > HEADING_GAP * lineHeight
          && standsOut(bands, from + count, lineHeight)
          && !holdsColumnHeadings(bands, from + count, lineHeight)) {
        first = from + count;
      }
      if (gapAbove(bands, to - count) > HEADING_GAP * lineHeight
          && standsOut(bands, to - count, lineHeight)
          && isSparse(bands.subList(to - count, to))
          && !fillsFirstColumn(bands.get(to - count), lineHeight)) {
        end = to - count;
      }
    }
    return new Gutter(left, right, first, Math.min(end, nextSection(bands, lineHeight)));
  }

  /**
   * The band of a heading that follows columns of one length, and whose short lines leave the
   * gutter free until a longer one crosses it; else the gutter's end.
   */
  private int nextSection(List<List<Cell>> bands, double lineHeight) {
    int band = to;
    while (band > from && bands.get(band - 1).stream().allMatch(this::hasOnItsLeft)) {
      band--;
    }
    boolean crossed = to < bands.size() && gapAbove(bands, to) < SECTION_GAP * lineHeight;
    for (int at = band; crossed && band > from + 2 && at < Math.min(to, band + 3); at++) {
      if (bands.get(at).getFirst().lineHeight() > 1.15 * lineHeight
          && gapAbove(bands, at) > lineHeight) {
        return at;
      }
    }
    return to;
  }

  /** Whether the gap above a band is clearly more than the usual one, as in double spacing. */
  private boolean standsOut(List<List<Cell>> bands, int band, double lineHeight) {
    double[] gaps =
        IntStream.range(from + 1, to).mapToDouble(at -> gapAbove(bands, at)).sorted().toArray();
    return gapAbove(bands, band) > gaps[(gaps.length - 1) / 2] + lineHeight / 2;
  }

  /** Whether the bands before {@code end} have a line that starts where the second column does. */
  private boolean holdsColumnHeadings(List<List<Cell>> bands, int end, double lineHeight) {
    return Cell.flatten(bands.subList(from, end)).stream()
        .anyMatch(cell -> cell.left() >= right && cell.left() < right + lineHeight);
  }

  /** Whether these bands are too few lines to be the last paragraphs of the columns. */
  private static boolean isSparse(List<List<Cell>> bands) {
    return bands.stream().allMatch(band -> Rows.of(band).size() == 1)
        && Cell.flatten(bands).stream().allMatch(cell -> cell.box().lines() == 1);
  }

  /** Whether a band is a full line of the first column, which is then the longer one. */
  private boolean fillsFirstColumn(List<Cell> band, double lineHeight) {
    Cell line = band.getFirst();
    return band.size() == 1
        && hasOnItsLeft(line)
        && line.width() > 10 * lineHeight
        && line.lineHeight() > 0.9 * lineHeight
        && left - line.right() < line.width() / 6;
  }

  private static double gapAbove(List<List<Cell>> bands, int band) {
    return top(bands.get(band)) - bottom(bands.get(band - 1));
  }

  private double height(List<List<Cell>> bands) {
    return bottom(bands.get(to - 1)) - top(bands.get(from));
  }

  private static double top(List<Cell> band) {
    return band.getFirst().top();
  }

  private static double bottom(List<Cell> band) {
    return band.stream().mapToDouble(Cell::bottom).max().orElseThrow();
  }

  private boolean overlaps(Gutter other) {
    return left < other.right && other.left < right;
  }

  double width() {
    return right - left;
  }

  boolean hasOnItsLeft(Cell cell) {
    return cell.x() < left;
  }
}
