package dev.oarlock.document.internal.tables;

import dev.oarlock.document.internal.sheet.Graphics;
import dev.oarlock.document.internal.sheet.Rect;
import dev.oarlock.document.internal.sheet.Runs;
import dev.oarlock.document.internal.sheet.Script;
import dev.oarlock.document.internal.sheet.Span;
import dev.oarlock.document.internal.sheet.Spans;
import dev.oarlock.document.internal.sheet.Word;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Some text as a table: white space tells its columns, and rules and spacing tell its rows. */
public final class Alignment {
  /** So many bands between rules show that each is one row. */
  private static final int RULED_ROWS = 4;

  private static final int MOST_HEADER_LINES = 4;

  /** Text in the columns from the first up to the end. */
  private record Piece(int first, int end, Span span) {
    boolean isUnder(Piece other) {
      return first < other.end && other.first < end;
    }

    boolean isFigure() {
      return Script.isFigure(span.text());
    }

    boolean clashesWith(Piece above) {
      return (isFigure() && above.isFigure()) || above.end - above.first > end - first;
    }
  }

  /** A printed line, below so many rules across the table. */
  private record Line(List<Piece> pieces, Rect rect, int band) {}

  private final Rect rect;
  private final double em;
  private final Gutters gutters;
  private final List<Rect> rules;
  private final List<Line> lines = new ArrayList<>();

  /** Where the PDF or the detector has begun a line. */
  private final Set<Rect> starts;

  /** Of at least one span. */
  public Alignment(List<Span> spans, Graphics graphics) {
    rect = Rect.around(spans, Span::rect);
    em = Spans.usualSize(spans);
    List<Rect> down = graphics.down().stream().filter(rect::meets).toList();
    List<List<Span>> rows = Spans.rows(spans).stream().map(row -> Phrases.of(row, down)).toList();
    gutters = new Gutters(rows);
    starts = spans.stream().map(span -> span.words().getFirst().rect()).collect(Collectors.toSet());
    rules =
        graphics.across().stream()
            .filter(rule -> rect.meets(rule) && rule.width() > 2 * em)
            .toList();
    for (List<Span> row : rows) {
      Rect around = Rect.around(row, Span::rect);
      long above = rules.stream().filter(rule -> isAcross(rule) && rule.y() < around.y()).count();
      List<Piece> pieces = row.stream().flatMap(this::pieces).toList();
      lines.add(
          new Line(
              pieces.size() == 1 ? List.of(widened(pieces.getFirst(), rows)) : pieces,
              around,
              (int) above));
    }
  }

  /** Alone in its line and centred over all columns, or all but the labels, it belongs to them. */
  private Piece widened(Piece lone, List<List<Span>> rows) {
    Rect own = lone.span.rect();
    boolean apart = lines.isEmpty() || own.top() - lines.getLast().rect.bottom() > 0.4 * em;
    if (!apart
        || lone.first == 0
        || lone.isFigure()
        || Script.beginsInLowerCase(lone.span.text())) {
      return lone;
    }
    double values =
        rows.stream()
            .flatMap(List::stream)
            .mapToDouble(one -> one.rect().left())
            .filter(left -> gutters.column(left) > 0)
            .min()
            .orElse(rect.left());
    int end = gutters.columns();
    if (end > 3 && Math.abs(own.x() - (values + rect.right()) / 2) < em) {
      return new Piece(1, end, lone.span);
    }
    return end > 3 && Math.abs(own.x() - rect.x()) < em ? new Piece(0, end, lone.span) : lone;
  }

  private boolean isAcross(Rect rule) {
    return rule.sharedWidth(rect) > 0.9 * rect.width();
  }

  /** Cells that stand close are cut at their gutter. A heading spans the short rule below it. */
  private Stream<Piece> pieces(Span phrase) {
    Rect own = phrase.rect();
    List<Rect> below =
        rules.stream()
            .filter(rule -> rule.y() > own.y() && rule.y() < own.bottom() + 0.8 * em)
            .filter(rule -> !isAcross(rule) && rule.sharedWidth(own) > 0.9 * own.width())
            .filter(rule -> Math.abs(rule.x() - own.x()) < 1.5 * em)
            .toList();
    if (!below.isEmpty() && lines.size() < MOST_HEADER_LINES) {
      return Stream.of(piece(below.getFirst().grown(-em), phrase));
    }
    return phrase.cut(this::areInTwoCells).stream()
        .map(part -> piece(part.rect().grown(-0.2 * em), part));
  }

  private boolean areInTwoCells(Word before, Word after) {
    boolean figures = Script.isFigure(before.text()) && Script.isFigure(after.text());
    return gutters.column(before.rect().x()) != gutters.column(after.rect().x())
        && (figures
            || starts.contains(after.rect())
            || after.rect().left() - before.rect().right() > 0.55 * em);
  }

  private Piece piece(Rect extent, Span span) {
    int first = gutters.column(Math.min(extent.left(), extent.x()));
    return new Piece(first, gutters.column(Math.max(extent.right(), extent.x())) + 1, span);
  }

  /** Whether the lines keep to the columns, as a table's do and no other text's. */
  public boolean isRegular() {
    List<Line> parted = lines.stream().filter(line -> line.pieces.size() > 1).toList();
    long regular =
        parted.stream()
            .filter(line -> line.pieces.stream().allMatch(piece -> piece.end == piece.first + 1))
            .filter(
                line ->
                    Runs.share(Runs.of(line.pieces, (a, b) -> !b.isUnder(a)), run -> run.size() > 1)
                        < 0.3)
            .count();
    boolean twoFullRows =
        gutters.columns() > 2
            && parted.stream().allMatch(line -> line.pieces.size() == gutters.columns());
    return gutters.columns() > 1
        && regular >= (twoFullRows ? 2 : 3)
        && regular >= 0.6 * parted.size();
  }

  /** Whether it is columns of running text, or such text with its numbers beside it. */
  public boolean isRunningText() {
    List<Piece> pieces = lines.stream().flatMap(line -> line.pieces.stream()).toList();
    List<Piece> worded =
        pieces.stream()
            .filter(
                piece -> piece.first > 0 || !piece.span.text().matches("\\[?[\\d.]{1,8}[\\])]?"))
            .toList();
    boolean numbered = gutters.columns() == 2 && worded.stream().allMatch(piece -> piece.end == 2);
    boolean allWrap =
        pieces.stream()
                .filter(
                    piece -> piece.span.isProse() && Script.beginsInLowerCase(piece.span.text()))
                .map(Piece::first)
                .distinct()
                .count()
            == gutters.columns();
    return bands() < RULED_ROWS
        && Runs.share(worded, piece -> piece.span.isProse()) > (numbered || allWrap ? 0.4 : 0.65);
  }

  /** Sums with their limits, and equations under each other, also keep to columns. */
  public boolean isMathematics() {
    return rules.stream().noneMatch(this::isAcross)
        && pieces(lines).stream().anyMatch(piece -> piece.span.text().matches("=|.*[∑∏∫].*"));
  }

  private long bands() {
    return lines.stream().mapToInt(Line::band).distinct().count();
  }

  /** Empty if it has only one column. */
  public Optional<Grid> grid() {
    boolean fits = (long) gutters.columns() * lines.size() < Grid.MOST_PLACES;
    return gutters.columns() > 1 && fits ? Optional.of(anyGrid()) : Optional.empty();
  }

  public Grid anyGrid() {
    List<List<Line>> rows = rows();
    List<Grid.Slot> slots = new ArrayList<>();
    for (int row = 0; row < rows.size(); row++) {
      Rect band = Rect.around(rows.get(row), Line::rect);
      List<Piece> pieces = new ArrayList<>(pieces(rows.get(row)));
      pieces.sort(Comparator.comparingInt(piece -> piece.first - piece.end));
      for (Piece piece : pieces) {
        Rect place =
            new Rect(
                gutters.edge(piece.first, rect),
                band.top(),
                gutters.edge(piece.end, rect),
                band.bottom());
        slots.add(new Grid.Slot(row, piece.first, row + 1, piece.end, place, List.of(piece.span)));
      }
    }
    int ruledOff =
        (int) rows.stream().filter(row -> row.getFirst().band == lines.getFirst().band).count();
    Grid grid = Grid.of(rect, ruledOff, slots);
    return ruledOff > 1 && ruledOff <= 3 && 2 * ruledOff < rows.size()
        ? grid
        : grid.withUsualHeader();
  }

  private static List<Piece> pieces(List<Line> row) {
    return row.stream().flatMap(line -> line.pieces.stream()).toList();
  }

  private List<List<Line>> rows() {
    double[] gaps =
        IntStream.range(1, lines.size())
            .mapToDouble(at -> lines.get(at).rect.top() - lines.get(at - 1).rect.bottom())
            .sorted()
            .toArray();
    // Lines of one cell stand closer than most rows do.
    double close = gaps.length == 0 ? 0 : Math.min(0.5 * em, gaps[gaps.length * 3 / 4] - 0.22 * em);
    boolean ruled = bands() >= RULED_ROWS && lines.size() < 4 * bands();
    List<List<Line>> rows = new ArrayList<>();
    for (Line line : lines) {
      if (rows.isEmpty() || !continues(rows.getLast(), line, close, ruled)) {
        rows.add(new ArrayList<>());
      }
      rows.getLast().add(line);
    }
    return rows;
  }

  private boolean continues(List<Line> row, Line line, double close, boolean ruled) {
    List<Piece> above = pieces(row);
    Line last = row.getLast();
    double gap = line.rect.top() - last.rect.bottom();
    for (Piece piece : line.pieces) {
      List<Piece> over = above.stream().filter(piece::isUnder).toList();
      boolean bridges = over.stream().map(Piece::first).distinct().count() > 1;
      if (bridges || over.stream().anyMatch(piece::clashesWith)) {
        return false;
      }
    }
    if (line.band != last.band || gap > 0.9 * em) {
      return false;
    }
    boolean labelled = line.pieces.getFirst().first == 0;
    boolean wraps = Script.beginsInLowerCase(line.pieces.getFirst().span.text());
    boolean wrapsLabel =
        labelled
            && wraps
            && !Script.beginsInLowerCase(above.getFirst().span.text())
            && (line.pieces.size() == 1 || above.stream().allMatch(piece -> piece.end == 1));
    boolean wrapsOthers =
        !labelled
            && line.pieces.stream().noneMatch(Piece::isFigure)
            && line.pieces.stream().allMatch(piece -> above.stream().anyMatch(piece::isUnder))
            && (wraps || line.pieces.size() < gutters.columns() - 1 || gutters.columns() == 2);
    boolean hasFigures = line.pieces.stream().anyMatch(Piece::isFigure);
    return gap < -0.25 * em
        || gap < close
        || wrapsLabel
        || wrapsOthers
        || (ruled && !hasFigures && line.pieces.size() < gutters.columns());
  }
}
