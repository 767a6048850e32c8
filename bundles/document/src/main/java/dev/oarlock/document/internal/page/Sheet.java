package dev.oarlock.document.internal.page;

import dev.oarlock.document.internal.ink.Strokes;
import dev.oarlock.document.internal.sheet.Graphics;
import dev.oarlock.document.internal.sheet.Levelling;
import dev.oarlock.document.internal.sheet.Rect;
import dev.oarlock.document.internal.sheet.Span;
import dev.oarlock.document.internal.sheet.Spans;
import dev.oarlock.document.internal.sheet.Word;
import dev.oarlock.ocr.shared.ReadPage;
import dev.oarlock.vision.content.Drawing;
import dev.oarlock.vision.content.EmbeddedLine;
import dev.oarlock.vision.content.Lettering;
import dev.oarlock.vision.content.Tag;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A page's text and graphics, in one form for a PDF's own and for a scan's.
 *
 * @param em the size of most of the type
 */
record Sheet(
    Levelling levelling, List<Span> spans, List<Span> turned, Graphics graphics, double em) {
  /** A box of a PDF's word is so many ems high. */
  private static final double BOX = 1.05;

  /** An image that fills this much of the page is the page, or its background. */
  private static final double WHOLE_PAGE = 0.8;

  static Sheet of(ReadPage page) {
    List<EmbeddedLine> own = worded(page.ownLines());
    List<EmbeddedLine> recognized = worded(page.recognizedLines());
    Levelling levelling =
        new Levelling(
            page.width(), page.height(), Stream.concat(own.stream(), recognized.stream()).toList());
    Map<Integer, Tag> tags = own.isEmpty() ? Map.of() : page.tags();
    List<Span> spans = new ArrayList<>();
    List<Span> turned = new ArrayList<>();
    for (EmbeddedLine line : own) {
      (levelling.isTurned(line) ? turned : spans)
          .add(Spelling.span(line, levelling, word -> type(word, tags)));
    }
    List<EmbeddedLine> level = new ArrayList<>();
    for (EmbeddedLine line : recognized) {
      if (levelling.isTurned(line)) {
        turned.add(
            Spelling.span(
                line,
                levelling,
                word -> Word.Type.recognized(Levelling.height(word.corners()), false)));
      } else {
        level.add(line);
      }
    }
    double usual = Math.max(page.width(), page.height()) / 80.0;
    Optional<Scan> scan =
        page.pixels()
            .filter(_ -> own.isEmpty() || !recognized.isEmpty())
            .map(pixels -> new Scan(pixels, levelling, level, usual));
    scan.ifPresent(some -> spans.addAll(some.spans()));
    double em = Math.max(1, spans.isEmpty() ? usual : Spans.usualSize(spans));

    Drawing drawing = page.drawing();
    Function<List<Rectangle2D>, List<Rect>> moved =
        areas ->
            areas.stream()
                .map(levelling::onSheet)
                .filter(rect -> rect.area() < WHOLE_PAGE * levelling.page().area())
                .collect(Collectors.toCollection(ArrayList::new));
    List<Rect> rules = moved.apply(drawing.rules());
    List<Rect> shapes = moved.apply(drawing.shapes());
    scan.ifPresent(
        some -> {
          Strokes strokes = new Strokes(some.ink(), some.spans(), em);
          rules.addAll(strokes.rules());
          if (own.isEmpty()) {
            shapes.addAll(strokes.shapes(Stream.concat(spans.stream(), turned.stream()).toList()));
          }
        });
    List<Rect> fills = moved.apply(drawing.fills());
    Graphics graphics = Graphics.of(rules, fills, shapes, moved.apply(drawing.images()), em);
    List<Span> worded = Leaders.removed(spans);
    return new Sheet(levelling, Attachments.joined(worded, graphics), turned, graphics, em);
  }

  private static List<EmbeddedLine> worded(List<EmbeddedLine> lines) {
    return lines.stream().filter(line -> !line.words().isEmpty()).toList();
  }

  private static Word.Type type(EmbeddedLine.Word word, Map<Integer, Tag> tags) {
    Lettering lettering = word.lettering();
    return new Word.Type(
        Levelling.height(word.corners()) / BOX,
        lettering.bold(),
        lettering.fixedPitch(),
        false,
        lettering.mark() == Lettering.ARTIFACT,
        Optional.ofNullable(tags.get(lettering.mark())));
  }
}
