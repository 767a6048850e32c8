package dev.oarlock.document.internal.tables;

import dev.oarlock.document.internal.sheet.Graphics;
import dev.oarlock.document.internal.sheet.Rect;
import dev.oarlock.document.internal.sheet.Runs;
import dev.oarlock.document.internal.sheet.Script;
import dev.oarlock.document.internal.sheet.Span;
import dev.oarlock.document.internal.sheet.Spans;
import dev.oarlock.document.internal.sheet.Word;
import dev.oarlock.vision.shared.Deadline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Finds the tables of one column of a page that have no boxes: rows with the same gaps. */
public final class AlignedTables {
  /** In ems. */
  private static final double WIDEST_GAP = 2.6;

  /** So many lines with one phrase may stand between two rows: wrapped cells, or a subheading. */
  private static final int MOST_BETWEEN = 4;

  private record Row(List<Span> spans, Span line, List<Span> phrases) {
    boolean hasCells() {
      return Phrases.areCells(phrases) && !Script.beginsCaption(line.text());
    }

    double gapTo(Row below) {
      return (below.line.rect().top() - line.rect().bottom()) / line.size();
    }
  }

  private final Graphics graphics;
  private final List<Row> rows;
  private final List<Grid> found = new ArrayList<>();

  private AlignedTables(List<Span> column, Graphics graphics) {
    this.graphics = graphics;
    rows =
        Spans.rows(column).stream()
            .map(row -> new Row(row, Span.joining(row), Phrases.of(row)))
            .toList();
  }

  public static List<Grid> in(List<Span> column, Graphics graphics) {
    AlignedTables search = new AlignedTables(column, graphics);
    List<Integer> parted =
        IntStream.range(0, search.rows.size())
            .filter(at -> search.rows.get(at).hasCells())
            .boxed()
            .toList();
    Runs.of(parted, (above, below) -> !search.belongTogether(above, below))
        .forEach(search::examine);
    return search.found;
  }

  private boolean belongTogether(int above, int below) {
    Span first = rows.get(above).line;
    Rect both = first.rect().with(rows.get(below).line.rect());
    return below - above <= MOST_BETWEEN + 1
        && isCode(List.of(above)) == isCode(List.of(below))
        && IntStream.range(above, below)
            .allMatch(at -> rows.get(at).gapTo(rows.get(at + 1)) < WIDEST_GAP)
        && rows.subList(above + 1, below).stream()
            .map(Row::line)
            .allMatch(
                line ->
                    !Script.beginsCaption(line.text())
                        && line.size() < 1.15 * first.size()
                        && (line.rect().left() > both.left() + 2 * line.size()
                            || line.rect().width() < 0.6 * both.width()));
  }

  /** Rows that are no table together may be two, or one and a stray line. */
  private void examine(List<Integer> parted) {
    if (parted.size() < 2) {
      return;
    }
    Deadline.check();
    Alignment whole = alignment(parted.getFirst(), parted.getLast() + 1);
    if (whole.isRegular()) {
      if (!whole.isRunningText() && !whole.isMathematics() && !isCode(parted)) {
        withFringes(parted.getFirst(), parted.getLast() + 1).grid().ifPresent(found::add);
      }
      return;
    }
    ToDoubleFunction<Integer> gapAbove =
        at -> rows.get(parted.get(at - 1)).gapTo(rows.get(parted.get(at)));
    List<Integer> cuts = IntStream.range(1, parted.size()).boxed().toList();
    int widest = Collections.max(cuts, Comparator.comparingDouble(gapAbove));
    if (gapAbove.applyAsDouble(widest) > 1) {
      examine(parted.subList(0, widest));
      examine(parted.subList(widest, parted.size()));
    }
  }

  private boolean isCode(List<Integer> parted) {
    List<Span> lines = parted.stream().map(at -> rows.get(at).line).toList();
    return lines.stream().allMatch(line -> line.is(Word.Type::fixedPitch))
        && Runs.share(lines, line -> line.text().matches(".*([=;{}#]|//).*")) > 0.5;
  }

  /** With a heading over some of its columns, and the last lines of its last cells. */
  private Alignment withFringes(int from, int to) {
    int first =
        from > 0 && isFringe(rows.get(from - 1), rows.get(from), from - 1) && isUnderlined(from - 1)
            ? from - 1
            : from;
    int end = to;
    while (end < rows.size() && isFringe(rows.get(end), rows.get(to - 1), end - 1)) {
      end++;
    }
    return alignment(first, end);
  }

  private boolean isFringe(Row row, Row inner, int upper) {
    return !row.hasCells()
        && rows.get(upper).gapTo(rows.get(upper + 1))
            < (row.line.level() < inner.line.level() ? 1 : 0.5)
        && row.line.rect().left() > inner.phrases.getFirst().rect().right()
        && !Script.beginsCaption(row.line.text());
  }

  private boolean isUnderlined(int row) {
    Rect line = rows.get(row).line.rect();
    Rect next = rows.get(row + 1).line.rect();
    return graphics.across().stream()
        .anyMatch(
            rule ->
                rule.y() > line.y()
                    && rule.y() < next.y()
                    && rule.sharedWidth(line) > 0
                    && rule.left() > rows.get(row + 1).phrases.getFirst().rect().right());
  }

  private Alignment alignment(int from, int to) {
    return new Alignment(
        rows.subList(from, to).stream().flatMap(row -> row.spans.stream()).toList(), graphics);
  }
}
