package dev.oarlock.document.internal.page;

import dev.oarlock.document.internal.sheet.Clusters;
import dev.oarlock.document.internal.sheet.Rect;
import dev.oarlock.document.internal.sheet.Runs;
import dev.oarlock.document.internal.sheet.Span;
import dev.oarlock.document.internal.sheet.Spans;
import dev.oarlock.document.internal.sheet.Word;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Tells formulas from text. */
final class Formulas {
  private static final Pattern MATHEMATICS = Pattern.compile("[\\p{Sm}\\p{InGreek}^]");
  private static final Pattern RELATION = Pattern.compile("[=≈≡≤≥∑∏∫]");
  private static final Pattern WORD =
      Pattern.compile("(?<!\\S)\\p{L}{4,}[,.;:]?(?!\\S)|\\p{IsHan}");

  private Formulas() {}

  /** Whether a model may be right to take these spans for one. */
  static boolean mayBeOne(List<Span> spans) {
    String text = spans.stream().map(Span::text).collect(Collectors.joining(" "));
    return spans.isEmpty() || (MATHEMATICS.matcher(text).find() && words(text) < 4);
  }

  /**
   * Those with fractions or limits, which would fall apart into lines. They are symbols on levels
   * that overlap, with no text beside them.
   */
  static List<Rect> stacked(List<Span> page, double em) {
    if (page.stream().noneMatch(span -> RELATION.matcher(span.text()).find())) {
      return List.of();
    }
    List<Rect> symbols =
        page.stream()
            .filter(Formulas::isSymbols)
            .map(Span::rect)
            .map(rect -> new Rect(rect.left() - em, rect.top(), rect.right() + em, rect.bottom()))
            .toList();
    return Clusters.of(symbols, 0.15 * em).stream()
        .filter(cluster -> cluster.size() > 1)
        .map(cluster -> Rect.around(cluster, rect -> rect))
        .filter(area -> isStacked(page, area.grown(-0.3 * em)))
        .toList();
  }

  private static boolean isStacked(List<Span> page, Rect area) {
    List<Span> spans = page.stream().filter(span -> area.meets(span.rect())).toList();
    List<Span> lines = Spans.lines(spans);
    return spans.stream().allMatch(Formulas::isSymbols)
        && spans.stream().anyMatch(span -> RELATION.matcher(span.text()).find())
        && Runs.of(
                    lines,
                    (above, below) -> above.rect().sharedHeight(below.rect()) < 0.1 * above.size())
                .size()
            < lines.size();
  }

  private static boolean isSymbols(Span span) {
    return words(span.text()) == 0 && !span.is(Word.Type::fixedPitch);
  }

  private static long words(String text) {
    return WORD.matcher(text).results().count();
  }
}
