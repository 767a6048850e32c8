package dev.oarlock.document.internal.ink;

import dev.oarlock.document.internal.sheet.Medians;
import dev.oarlock.document.internal.sheet.Rect;
import dev.oarlock.vision.content.Lettering;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * A recognised line as it is printed. A detector's box tells its size only roughly.
 *
 * @param rect as a PDF's line would have it
 * @param size of the em
 * @param weight the width of its stems, in ems
 */
public record Print(Rect rect, double size, double weight) {
  /** In ems: from the baseline to the top of an h, and the height of a Chinese character. */
  private static final double ASCENDER = 0.77;

  private static final double SQUARE = 0.93;

  /** Of a box's height, where the ink does not tell. */
  private static final double USUAL_SIZE = 0.75;

  /** In the box's heights: long enough for an ascender, and too short to bend. */
  private static final int STRETCH = 6;

  /** In pixels, of a stretch of the line. */
  private record Band(int top, int base, int bottom) {}

  public static Print guessed(Rect box) {
    double size = USUAL_SIZE * box.height();
    return new Print(box.grown(-Math.min(box.width() / 4, 0.1 * box.height())), size, 0);
  }

  public static Print of(Ink ink, Rect box, String text) {
    int left = ink.column(box.left());
    int length = ink.column(box.right()) - left;
    int count = (int) Math.max(1, box.width() / box.height() / STRETCH);
    List<Band> bands =
        IntStream.range(0, count)
            .mapToObj(
                at -> band(ink, left + at * length / count, left + (at + 1) * length / count, box))
            .flatMap(Optional::stream)
            .toList();
    if (bands.isEmpty()) {
      return guessed(box);
    }
    boolean wide = 2 * text.codePoints().filter(Lettering::isWide).count() > text.length();
    ToDoubleFunction<Band> em =
        band -> wide ? (band.bottom - band.top) / SQUARE : (band.base - band.top) / ASCENDER;
    double usual = Medians.of(bands, em);
    double size =
        bands.stream()
            .mapToDouble(em)
            .filter(one -> Math.abs(one / usual - 1) < 0.15)
            .average()
            .orElse(0);
    double share = size / ink.scale / box.height();
    if (share < 0.4 || share > 1.25) {
      return guessed(box);
    }
    double base = Medians.of(bands, band -> wide ? band.bottom - 0.1 * size : band.base);
    int top = (int) (base - 0.7 * size);
    int from = left;
    int to = left + length;
    while (from < to - 1 && ink.count(from, top, from + 1, (int) base) == 0) {
      from++;
    }
    while (from < to - 1 && ink.count(to - 1, top, to, (int) base + 1) == 0) {
      to--;
    }
    return new Print(
        ink.rect(from, base - 0.85 * size, to, base + 0.2 * size),
        size / ink.scale,
        stem(ink, from, to, (int) (base - 0.45 * size), (int) (base - 0.1 * size)) / size);
  }

  /** The rows with ink around the box's middle. Few letters reach below the baseline. */
  private static Optional<Band> band(Ink ink, int left, int right, Rect box) {
    int first = ink.row(box.top());
    int[] counts =
        IntStream.range(first, ink.row(box.bottom()))
            .map(y -> ink.count(left, y, right, y + 1))
            .toArray();
    int top = counts.length / 2;
    int bottom = top;
    while (top > 0 && counts[top - 1] > 0) {
      top--;
    }
    while (bottom < counts.length && counts[bottom] > 0) {
      bottom++;
    }
    if (bottom - top < 3 || bottom - top == counts.length) {
      return Optional.empty();
    }
    int usual = Arrays.stream(counts, top, bottom).sorted().toArray()[(bottom - top) * 2 / 3];
    int base = bottom;
    while (counts[base - 1] < 0.45 * usual) {
      base--;
    }
    return Optional.of(new Band(first + top, first + base, first + bottom));
  }

  /** The usual ink in one crossing of a stroke, as pixels of black. */
  private static double stem(Ink ink, int left, int right, int top, int bottom) {
    List<Integer> crossings = new ArrayList<>(List.of(0));
    for (int y = Math.max(0, top); y < Math.min(ink.height, bottom); y++) {
      int sum = 0;
      for (int x = left; x < right; x++) {
        if (ink.isInk(x, y)) {
          sum += ink.darkness(x, y);
        } else if (sum > 0) {
          crossings.add(sum);
          sum = 0;
        }
      }
    }
    return Medians.of(crossings, sum -> sum) / 255;
  }

  /** A dot or a dash before the first word, which recognisers often pass over. */
  public Optional<Rect> bullet(Ink ink, Rect firstWord) {
    double em = size * ink.scale;
    int top = ink.row(rect.top() - 0.1 * size);
    int bottom = ink.row(rect.bottom());
    IntPredicate inked = x -> ink.count(x, top, x + 1, bottom) > 0;
    int x = ink.column(firstWord.left() + 0.4 * size);
    int limit = (int) (x - 4 * em);
    for (int blank = 0; x > limit && blank < 0.3 * em; x--) {
      blank = inked.test(x) ? 0 : blank + 1;
    }
    while (x > limit && !inked.test(x)) {
      x--;
    }
    int right = x + 1;
    while (x > limit && inked.test(x)) {
      x--;
    }
    int left = x + 1;
    int[] rows =
        IntStream.range(top, bottom).filter(y -> ink.count(left, y, right, y + 1) > 0).toArray();
    double side = right - left;
    if (side < 0.2 * em || side > 1.1 * em || rows.length == 0) {
      return Optional.empty();
    }
    Rect dot = ink.rect(left, rows[0], right, rows[rows.length - 1] + 1);
    boolean isRound = side <= 0.65 * em && Math.abs(dot.width() / dot.height() - 1) < 0.35;
    boolean isDash = side >= 0.4 * em && dot.height() < 0.2 * size;
    boolean isDot =
        (isRound || isDash)
            && Math.abs(dot.y() - rect.y()) < 0.22 * size
            && ink.count(left, top, right, bottom) > 0.5 * side * rows.length
            && ink.count((int) (left - 0.7 * em), top, left, bottom) == 0;
    return Optional.of(new Rect(dot.left(), rect.top(), dot.right(), rect.bottom()))
        .filter(_ -> isDot);
  }
}
