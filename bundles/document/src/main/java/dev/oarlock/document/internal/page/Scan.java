package dev.oarlock.document.internal.page;

import dev.oarlock.document.internal.ink.Ink;
import dev.oarlock.document.internal.ink.Print;
import dev.oarlock.document.internal.sheet.Levelling;
import dev.oarlock.document.internal.sheet.Marker;
import dev.oarlock.document.internal.sheet.Medians;
import dev.oarlock.document.internal.sheet.Rect;
import dev.oarlock.document.internal.sheet.Script;
import dev.oarlock.document.internal.sheet.Span;
import dev.oarlock.document.internal.sheet.Word;
import dev.oarlock.vision.content.EmbeddedLine;
import dev.oarlock.vision.content.Patch;
import java.util.ArrayList;
import java.util.List;

/** Recognised lines, with the size, the weight and the bullets that their pixels show. */
final class Scan {
  /** Sizes that differ by less from the usual one are that one, measured badly. */
  private static final double DOUBT = 0.13;

  /** How much thicker than usual the stems of bold type are. */
  private static final double BOLD = 1.35;

  private record Line(Span span, Print print) {
    double length() {
      return span.text().length();
    }
  }

  private final Ink ink;
  private final List<Span> spans = new ArrayList<>();

  /** The line height serves where there is no line. */
  Scan(Patch pixels, Levelling levelling, List<EmbeddedLine> read, double lineHeight) {
    double usual =
        read.isEmpty() ? lineHeight : Medians.of(read, line -> Levelling.height(line.corners()));
    ink = new Ink(pixels, levelling, Math.max(1, usual));
    List<Line> lines = new ArrayList<>();
    for (EmbeddedLine line : read) {
      Span span = Spelling.span(line, levelling, _ -> Word.Type.recognized(1, false));
      lines.add(new Line(span, Print.of(ink, levelling.onSheet(line.corners()), line.text())));
    }
    if (!lines.isEmpty()) {
      double size = Medians.item(lines, line -> line.print.size(), Line::length).print.size();
      double weight = Medians.item(lines, line -> line.print.weight(), Line::length).print.weight();
      lines.forEach(line -> spans.add(withBullet(line, set(line, size, weight), lines)));
    }
  }

  private static List<Word> set(Line line, double usualSize, double usualWeight) {
    Print print = line.print;
    double size = Math.abs(print.size() / usualSize - 1) < DOUBT ? usualSize : print.size();
    Word.Type type =
        Word.Type.recognized(
            size, usualWeight > 0 && print.weight() > BOLD * usualWeight && line.length() > 3);
    Rect all = line.span.rect();
    Rect inked = print.rect();
    List<Word> words = new ArrayList<>();
    for (Word word : line.span.words()) {
      Rect own = word.rect();
      // The recogniser's steps place a word only to a letter, and the ink is exact at the ends.
      double left =
          own.left() <= all.left() && Math.abs(inked.left() - own.left()) < size
              ? inked.left()
              : own.left();
      double right =
          own.right() >= all.right() && Math.abs(inked.right() - own.right()) < size
              ? inked.right()
              : own.right();
      Rect rect =
          new Rect(Math.min(left, right), inked.top(), Math.max(left, right), inked.bottom());
      words.add(new Word(word.text(), rect, word.spaced(), type));
    }
    return words;
  }

  private Span withBullet(Line line, List<Word> words, List<Line> all) {
    Word first = words.getFirst();
    // A dash before a figure is its sign.
    if (Marker.of(line.span.text()).isEmpty() && !Script.isFigure(first.text())) {
      line.print
          .bullet(ink, line.span.words().getFirst().rect())
          .filter(
              dot ->
                  all.stream()
                      .noneMatch(other -> !other.equals(line) && other.span.rect().holds(dot)))
          .ifPresent(
              dot -> {
                words.set(0, first.withSpace(true));
                words.addFirst(new Word("•", dot, false, first.type()));
              });
    }
    return new Span(words);
  }

  Ink ink() {
    return ink;
  }

  List<Span> spans() {
    return spans;
  }
}
