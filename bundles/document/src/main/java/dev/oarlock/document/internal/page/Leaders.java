package dev.oarlock.document.internal.page;

import dev.oarlock.document.internal.sheet.Rect;
import dev.oarlock.document.internal.sheet.Script;
import dev.oarlock.document.internal.sheet.Span;
import dev.oarlock.document.internal.sheet.Word;
import dev.oarlock.vision.content.Lettering;
import dev.oarlock.vision.shared.Deadline;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Takes out the dots that lead the eye to a page number or an amount. They stand for a gap. */
final class Leaders {
  private static final Pattern DOTS = Pattern.compile("[.·…](?: ?[.·…]){4,}+|…{3,}+");

  private Leaders() {}

  /** What they join stays one line, so that it still fills its column. */
  static List<Span> removed(List<Span> page) {
    List<Span> lines = new ArrayList<>(page);
    for (Span line : page) {
      Deadline.check();
      if (line.text().endsWith(".") && DOTS.matcher(line.text()).find() && lines.contains(line)) {
        lines.stream()
            .filter(
                next ->
                    Script.isFigure(next.text())
                        && Math.abs(next.level() - line.level()) < 0.4 * line.size())
            .filter(
                next ->
                    next.rect().x() > line.rect().right()
                        && next.rect().left() - line.rect().right() < 3 * line.size())
            .findFirst()
            .ifPresent(
                next -> {
                  lines.set(lines.indexOf(line), Span.joining(List.of(line, next)));
                  lines.remove(next);
                });
      }
    }
    return lines.stream().flatMap(line -> removed(line).stream()).toList();
  }

  /** Empty if the line is nothing else. */
  private static Optional<Span> removed(Span line) {
    BitSet dots = new BitSet();
    DOTS.matcher(line.text()).results().forEach(run -> dots.set(run.start(), run.end()));
    if (dots.isEmpty() || line.is(Word.Type::fixedPitch)) {
      return Optional.of(line);
    }
    List<Word> words = new ArrayList<>();
    int end = 0;
    for (Word word : line.words()) {
      int start = line.text().indexOf(word.text(), end);
      end = start + word.text().length();
      for (int from = start; from < end; ) {
        int next = dots.get(from) ? dots.nextClearBit(from) : dots.nextSetBit(from);
        int to = next < 0 ? end : Math.min(end, next);
        if (!dots.get(from)) {
          words.add(part(word, from - start, to - start));
        }
        from = to;
      }
    }
    return words.isEmpty() ? Optional.empty() : Optional.of(new Span(words));
  }

  private static Word part(Word word, int from, int to) {
    Rect all = word.rect();
    String text = word.text();
    double scale = all.width() / width(text);
    double left = all.left() + scale * width(text.substring(0, from));
    Rect rect =
        new Rect(left, all.top(), left + scale * width(text.substring(from, to)), all.bottom());
    return new Word(text.substring(from, to), rect, word.spaced() || from > 0, word.type());
  }

  /** Roughly, in ems. */
  private static double width(String text) {
    return text.chars()
        .mapToDouble(
            at -> at == '…' || Lettering.isWide(at) ? 1 : at == '.' || at == '·' ? 0.27 : 0.5)
        .sum();
  }
}
