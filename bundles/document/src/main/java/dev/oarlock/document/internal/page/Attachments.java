package dev.oarlock.document.internal.page;

import dev.oarlock.document.internal.sheet.Graphics;
import dev.oarlock.document.internal.sheet.Marker;
import dev.oarlock.document.internal.sheet.Rect;
import dev.oarlock.document.internal.sheet.Span;
import dev.oarlock.document.internal.sheet.Word;
import dev.oarlock.vision.shared.Deadline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Gives each line the bullet, number or drop capital that stands apart before it. */
final class Attachments {
  /** In ems. */
  private static final double FURTHEST_MARKER = 3.5;

  private static final double LEAST_CAPITAL = 1.8;

  /** More are a plot's points. */
  private static final int MOST_DOTS = 1000;

  private Attachments() {}

  static List<Span> joined(List<Span> given, Graphics graphics) {
    List<Rect> dots = Stream.concat(graphics.fills().stream(), graphics.shapes().stream()).toList();
    List<Span> spans = new ArrayList<>(given);
    // The recogniser reads a drawn ring as a letter.
    spans.removeIf(
        span ->
            span.isRecognized()
                && span.text().matches("[oO0。°○•·]")
                && isDrawnBullet(span, given, dots));
    List<Span> prose = given.stream().filter(Span::isProse).toList();
    for (Span span : given) {
      Deadline.check();
      if (Marker.is(span.text()) && spans.contains(span)) {
        attachMarker(spans, span);
      } else if (span.text().matches("\\d{1,3}|[*∗†‡§]")) {
        attachRaisedMark(spans, span, prose);
      } else if (span.text().matches("[“\"‘]?\\p{Lu}") && spans.contains(span)) {
        attachCapital(spans, span);
      }
    }
    return dots.size() > MOST_DOTS
        ? spans
        : spans.stream().map(span -> withDrawnBullet(span, dots)).toList();
  }

  private static boolean isDrawnBullet(Span read, List<Span> page, List<Rect> dots) {
    return dots.size() <= MOST_DOTS
        && page.stream()
            .filter(line -> line.rect().sharedHeight(read.rect()) > 0)
            .map(line -> withDrawnBullet(line, dots))
            .anyMatch(
                line ->
                    !line.isRecognized()
                        && line.text().startsWith("•")
                        && read.rect().meets(line.words().getFirst().rect()));
  }

  /** A note's number may stand so high that it would be a line of its own. */
  private static void attachRaisedMark(List<Span> spans, Span mark, List<Span> prose) {
    for (Span span : prose) {
      double rise = span.level() - mark.level();
      if (rise > 0.3 * span.size()
          && rise < 0.9 * span.size()
          && Math.abs(span.rect().left() - mark.rect().right()) < 0.5 * span.size()
          && spans.contains(span)
          && spans.contains(mark)) {
        List<Word> words = new ArrayList<>(span.words());
        words.set(0, words.getFirst().withSpace(true));
        words.addAll(0, mark.words());
        spans.set(spans.indexOf(span), new Span(words));
        spans.remove(mark);
        return;
      }
    }
  }

  /** Browsers draw their bullets. */
  private static Span withDrawnBullet(Span span, List<Rect> dots) {
    Rect line = span.rect();
    double em = span.size();
    Rect before =
        new Rect(
            line.left() - 1.8 * em,
            line.y() - 0.25 * em,
            line.left() - 0.3 * em,
            line.y() + 0.3 * em);
    List<Rect> parts = dots.stream().filter(dot -> before.holds(dot) && dot.height() < em).toList();
    if (span.isRecognized() || parts.isEmpty() || Marker.of(span.text()).isPresent()) {
      return span;
    }
    Rect dot = Rect.around(parts, part -> part);
    if (dot.width() < 0.15 * em
        || dot.width() > 0.55 * em
        || Math.abs(dot.width() - dot.height()) > 0.1 * em) {
      return span;
    }
    Rect place = new Rect(dot.left(), line.top(), dot.right(), line.bottom());
    return Span.joining(
        List.of(
            new Span(List.of(new Word("•", place, false, span.words().getFirst().type()))), span));
  }

  private static void attachMarker(List<Span> spans, Span marker) {
    spans.stream()
        .filter(
            span ->
                span.rect().left() > marker.rect().x()
                    && Math.abs(span.level() - marker.level()) < 0.5 * span.size())
        .min(Comparator.comparingDouble(span -> span.rect().left()))
        .filter(span -> span.rect().left() - marker.rect().right() < FURTHEST_MARKER * span.size())
        .ifPresent(
            span -> {
              spans.set(spans.indexOf(span), Span.joining(List.of(marker, span)));
              spans.remove(marker);
            });
  }

  /** The lines beside it are widened to its left edge, so that they do not seem indented. */
  private static void attachCapital(List<Span> spans, Span capital) {
    Rect big = capital.rect();
    List<Span> beside =
        spans.stream()
            .filter(span -> capital.size() > LEAST_CAPITAL * span.size())
            .filter(
                span ->
                    span.level() > big.top() && span.level() < big.bottom() - 0.15 * big.height())
            .filter(span -> Math.abs(span.rect().left() - big.right()) < 1.2 * span.size())
            .sorted(Comparator.comparingDouble(Span::level))
            .toList();
    if (beside.size() < 2) {
      return;
    }
    spans.remove(capital);
    String letter = capital.text();
    for (Span line : beside) {
      List<Word> words = new ArrayList<>(line.words());
      Word first = words.getFirst();
      Rect rect =
          new Rect(big.left(), first.rect().top(), first.rect().right(), first.rect().bottom());
      words.set(0, new Word(letter + first.text(), rect, false, first.type()));
      spans.set(spans.indexOf(line), new Span(words));
      letter = "";
    }
  }
}
