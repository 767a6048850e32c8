package dev.oarlock.document.internal.compose;

import dev.oarlock.document.internal.sheet.Marker;
import dev.oarlock.document.internal.sheet.Rect;
import dev.oarlock.document.internal.sheet.Script;
import dev.oarlock.document.internal.sheet.Span;
import dev.oarlock.document.internal.sheet.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Cuts a column's lines into passages: by tags, spacing, type, markers, indents and short lines.
 */
record Passages(List<Span> lines, Rect measure, Style style) {
  /** In ems: by so much more than the usual step from line to line, a paragraph begins. */
  private static final double SKIP = 0.27;

  private static final double INDENT = 0.7;
  private static final double WIDEST_STEP = 2.6;

  /** So many lines above and below show how wide the text is set at some place. */
  private static final int AROUND = 3;

  List<Passage> all() {
    List<Passage> passages = new ArrayList<>();
    for (int from = 0, at = 1; at <= lines.size(); at++) {
      if (at == lines.size() || begins(at, from)) {
        Rect own = new Rect(measure.left(), measure.top(), rightEdge(at - 1), measure.bottom());
        passages.add(new Passage(lines.subList(from, at), own));
        from = at;
      }
    }
    return passages;
  }

  /** Whether a line begins a new passage, after the one that began at {@code from}. */
  private boolean begins(int at, int from) {
    Span above = lines.get(at - 1);
    Span line = lines.get(at);
    if (style.isCode(above) && style.isCode(line)) {
      return step(at) > 3.9;
    }
    if (style.trustsTags() && above.tag().isPresent() && line.tag().isPresent()) {
      return above.tag().orElseThrow().block() != line.tag().orElseThrow().block();
    }
    if (above.endsInNumberApart()) {
      return true;
    }
    boolean isLarge = line.size() > 1.15 * style.em();
    boolean stops = Script.endsSentence(above.text()) && !(isLarge && above.text().endsWith(":"));
    boolean endsShort = endsShort(above, line, rightEdge(at - 1));
    boolean runsOn = !stops && !endsShort && Script.beginsInLowerCase(line.text());
    if (isItem(at, from, stops || endsShort)
        || step(at) > WIDEST_STEP
        || line.rect().sharedWidth(above.rect()) < -4 * line.size()) {
      return true;
    }
    if (runsOn && above.isProse() && Math.abs(above.size() / line.size() - 1) < 0.2) {
      return false;
    }
    if (skips(at) || !above.isSizedAs(line) || (style.isCode(line) && (stops || endsShort))) {
      return true;
    }
    if (above.isBold() != line.isBold()
        && !runsOn
        && (stops || endsShort || !line.isRecognized())) {
      return true;
    }
    if (isLarge && !stops && at - from < 3) {
      return Headings.depth(line.text()) > 0;
    }
    boolean centred = Math.abs(above.rect().x() - line.rect().x()) < 0.4 * line.size();
    if (centred && Math.abs(above.rect().left() - line.rect().left()) > line.size()) {
      return stops || above.rect().width() < 0.5 * measure.width();
    }
    return endsShort || shifts(at, from, stops);
  }

  /** In ems, from the line above. */
  private double step(int at) {
    Span line = lines.get(at);
    Span above = lines.get(at - 1);
    return (line.level() - above.level()) / Math.max(line.size(), above.size());
  }

  private boolean skips(int at) {
    double usual = style.step();
    if (Math.abs(lines.get(at).size() / style.em() - 1) > 0.1) {
      usual = Math.max(1.25, Math.min(usual, 1.5));
    }
    double nearby =
        IntStream.of(at - 1, at + 1)
            .filter(
                other ->
                    other > 0
                        && other < lines.size()
                        && lines.get(other).isSizedAs(lines.get(other - 1)))
            .mapToDouble(this::step)
            .filter(step -> step > 0.95)
            .min()
            .orElse(usual);
    // A double-spaced passage on a single-spaced page has the same step all along.
    boolean steady =
        Math.abs(step(at) - nearby) < 0.1
            && !Script.endsSentence(lines.get(at - 1).text())
            && lines.get(at - 1).isProse();
    return !steady && step(at) > Math.min(usual, nearby) + SKIP;
  }

  private boolean isItem(int at, int from, boolean afterEnd) {
    Span line = lines.get(at);
    Optional<Marker> marker = Marker.of(line.text());
    if (marker.isEmpty()) {
      return afterEnd && line.text().matches("\\[\\d{1,3}] .*");
    }
    Span first = lines.get(from);
    boolean followsItem =
        Marker.of(first.text()).isPresent()
            && line.rect().left() < first.rect().left() + 0.5 * line.size();
    return marker.get().kind() == Marker.Kind.BULLET || followsItem || afterEnd;
  }

  /** By an indent; or, where all lines but the first are indented, by the lack of one. */
  private boolean shifts(int at, int from, boolean stops) {
    Span line = lines.get(at);
    double left = line.rect().left();
    double shift = (left - lines.get(at - 1).rect().left()) / line.size();
    boolean second = at - from == 1;
    if (shift < -INDENT) {
      return second
          ? stops && Marker.of(lines.get(from).text()).isPresent()
          : stops || Math.abs(left - lines.get(from).rect().left()) < 1.2 * line.size();
    }
    List<Word> opening = lines.get(from).words();
    if (second && stops && opening.size() > 1 && Marker.is(opening.getFirst().text())) {
      return left - opening.get(1).rect().left() > INDENT * line.size();
    }
    boolean returns =
        at + 1 < lines.size() && left - lines.get(at + 1).rect().left() > INDENT * line.size();
    return shift > INDENT
        && stops
        && (!second
            || (returns
                && line.rect().right() > rightEdge(at) - line.size()
                && Marker.of(lines.get(from).text()).isEmpty()));
  }

  /** Of the lines around it, if they show one: a quotation or an abstract is set narrower. */
  private double rightEdge(int at) {
    Span line = lines.get(at);
    List<Span> near =
        lines.subList(Math.max(0, at - AROUND), Math.min(lines.size(), at + AROUND + 1)).stream()
            .filter(
                other ->
                    other.isSizedAs(line)
                        && Math.abs(other.level() - line.level()) < 2 * AROUND * line.size())
            .toList();
    double edge = Rect.around(near, Span::rect).right();
    long reaching =
        near.stream()
            .filter(other -> other.isProse() && other.rect().right() > edge - 3 * other.size())
            .count();
    return reaching > (Script.endsSentence(line.text()) ? 2 : 0) ? edge : measure.right();
  }

  /**
   * Whether the next line's first word would have had room in it, and clearly so in mid-sentence.
   */
  static boolean endsShort(Span line, Span next, double rightEdge) {
    double room = rightEdge - line.rect().right();
    double width = rightEdge - line.rect().left();
    double needed =
        next.words().getFirst().rect().width()
            + (Script.isWide(next.text()) ? 1.5 : 1) * line.size();
    if (Script.endsSentence(line.text())) {
      return room > needed;
    }
    return room > needed + (Script.beginsInLowerCase(next.text()) ? 0.45 : 0.12) * width;
  }
}
