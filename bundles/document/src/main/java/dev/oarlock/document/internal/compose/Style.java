package dev.oarlock.document.internal.compose;

import dev.oarlock.document.internal.page.Draft;
import dev.oarlock.document.internal.sheet.Marker;
import dev.oarlock.document.internal.sheet.Medians;
import dev.oarlock.document.internal.sheet.Rect;
import dev.oarlock.document.internal.sheet.Runs;
import dev.oarlock.document.internal.sheet.Script;
import dev.oarlock.document.internal.sheet.Span;
import dev.oarlock.document.internal.sheet.Spans;
import dev.oarlock.document.internal.sheet.Word;
import dev.oarlock.vision.content.Tag;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * How a page's running text is set.
 *
 * @param em the size of its type
 * @param step from line to line, in ems
 * @param trustsTags whether the PDF's tags mark whole paragraphs, and not each line or each page
 */
record Style(double em, double step, boolean bold, boolean fixedPitch, boolean trustsTags) {
  private static final double USUAL_STEP = 1.25;

  /** With fewer characters than this, the pages around it tell the size of the body's type. */
  private static final int FEW_CHARACTERS = 600;

  static double em(Draft page, List<Draft> neighbours) {
    List<Span> text = new ArrayList<>(page.spans());
    page.tables().stream()
        .filter(_ -> characters(page.spans()) < FEW_CHARACTERS / 3)
        .forEach(table -> text.addAll(table.spans()));
    Rect sheet = page.levelling().page();
    for (Draft other : neighbours) {
      if (Math.abs(other.levelling().page().area() / sheet.area() - 1) < 0.2
          && (characters(page.spans()) < FEW_CHARACTERS || isBornDigital(other))) {
        text.addAll(other.spans());
      }
    }
    if (text.isEmpty()) {
      return 1;
    }
    // On a cover, or under long notes, the small print at the foot has more letters than the body.
    List<Span> upper =
        text.stream()
            .filter(span -> span.level() < sheet.bottom() - 0.22 * sheet.height())
            .toList();
    double usual = Spans.usualSize(text);
    double above = characters(upper) < FEW_CHARACTERS / 4 ? usual : Spans.usualSize(upper);
    return above > usual && above < 1.6 * usual ? above : usual;
  }

  private static boolean isBornDigital(Draft page) {
    return Runs.share(page.spans(), Span::isRecognized) < 0.5;
  }

  private static int characters(List<Span> spans) {
    return spans.stream().mapToInt(span -> span.text().length()).sum();
  }

  /** Of the lines of each column. */
  static Style of(List<List<Span>> columns, double em) {
    List<Double> steps = new ArrayList<>();
    int wraps = 0;
    int taggedApart = 0;
    int gaps = 0;
    int taggedTogether = 0;
    for (List<Span> lines : columns) {
      for (int at = 1; at < lines.size(); at++) {
        Span above = lines.get(at - 1);
        Span line = lines.get(at);
        double step = (line.level() - above.level()) / line.size();
        boolean sameTag = above.tag().equals(line.tag());
        if (above.isProse()
            && above.isSizedAs(line)
            && !Script.endsSentence(above.text())
            && step < 2.6) {
          steps.add(step);
          wraps++;
          taggedApart += sameTag ? 0 : 1;
        } else if (step > 2.6 || !above.isSizedAs(line)) {
          gaps++;
          taggedTogether += sameTag ? 1 : 0;
        }
      }
    }
    List<Span> all = columns.stream().flatMap(List::stream).toList();
    return new Style(
        em,
        steps.isEmpty() ? USUAL_STEP : Medians.of(steps, step -> step),
        characters(all.stream().filter(Span::isBold).toList()) > 0.6 * characters(all),
        Runs.share(all, line -> line.is(Word.Type::fixedPitch)) > 0.9,
        Runs.share(all, line -> line.tag().isPresent()) > 0.7
            && 2 * taggedApart <= wraps
            && 2 * taggedTogether <= gaps);
  }

  /** A typewritten page is no listing. */
  boolean isCode(Span line) {
    return !fixedPitch
        && line.is(Word.Type::fixedPitch)
        && Marker.of(line.text()).filter(marker -> marker.kind() == Marker.Kind.BULLET).isEmpty();
  }

  /** What the PDF says that the passage is, if that can be trusted. */
  Optional<Tag> tag(Passage passage) {
    return passage.first().tag().filter(_ -> trustsTags);
  }
}
