package dev.oarlock.ocr.internal.searchable;

import dev.oarlock.ocr.internal.export.TextRun;
import dev.oarlock.ocr.internal.lines.Word;
import dev.oarlock.ocr.internal.recognize.RightToLeft;
import dev.oarlock.vision.geometry.Point;
import dev.oarlock.vision.geometry.Quad;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;

/** The content stream that spells recognised lines, each word stretched over its own box. */
final class InvisibleText {
  /** In ems: viewers drop text that has no width. */
  private static final double NARROWEST = 0.02;

  /** Text between two places on the baseline, in ems from the line's start. */
  private record Span(String text, double from, double to) {}

  private InvisibleText() {}

  /** Adds the font to the page's resources. */
  static String of(
      List<TextRun> lines, PagePlacement page, GlyphlessFont font, COSDictionary resources) {
    COSName fontName = Resources.add(resources, COSName.FONT, font.dictionary());
    StringBuilder content = new StringBuilder("q BT 3 Tr\n");
    for (TextRun line : lines) {
      Quad box = line.quad().map(page::inUserSpace);
      if (!line.recognized() || box.length() == 0 || box.height() == 0) {
        continue;
      }
      Point start = box.at(0, GlyphlessFont.ASCENT);
      Point end = box.at(1, GlyphlessFont.ASCENT);
      double size = box.height();
      double cos = (end.x() - start.x()) / start.distanceTo(end);
      double sin = (end.y() - start.y()) / start.distanceTo(end);
      List<Span> spans = spans(line, start.distanceTo(end) / size);
      double indent = size * spans.getFirst().from;
      content
          .append("/" + fontName.getName() + " " + numbers(size) + "Tf ")
          .append(numbers(cos, sin, -sin, cos, start.x() + indent * cos, start.y() + indent * sin))
          .append("Tm\n");
      for (Span span : spans) {
        double natural = GlyphlessFont.ADVANCE * span.text.codePoints().count();
        content.append(numbers(100 * (span.to - span.from) / natural) + "Tz ");
        content.append(font.encode(span.text) + " Tj\n");
      }
    }
    return content.append("ET Q\n").toString();
  }

  /** Words and spaces without gaps, in the order in which they are seen, as viewers expect. */
  private static List<Span> spans(TextRun line, double ems) {
    BitSet spaced = line.spaced();
    boolean allSpaced = spaced.cardinality() == line.words().size() - 1;
    List<Word> words = new ArrayList<>(line.words());
    if (allSpaced) {
      words.sort(Comparator.comparingDouble(word -> line.quad().along(word.quad().centre())));
    }
    List<Span> spans = new ArrayList<>();
    for (int at = 0; at < words.size(); at++) {
      Word word = words.get(at);
      double from = ems * line.quad().along(word.quad().at(0, 0.5));
      double to = ems * line.quad().along(word.quad().at(1, 0.5));
      if (spaced.get(at)) {
        append(spans, " ", from, from);
      }
      append(spans, RightToLeft.reorder(word.text()), from, to);
    }
    return spans;
  }

  private static void append(List<Span> spans, String text, double from, double to) {
    double start = spans.isEmpty() ? from : spans.getLast().to;
    spans.add(new Span(text, start, Math.max(to, start + NARROWEST)));
  }

  /** Each followed by a space. A PDF knows no exponents. */
  static String numbers(double... values) {
    StringBuilder text = new StringBuilder();
    for (double value : values) {
      int places = Math.abs(value) <= 1 ? 5 : 2;
      BigDecimal rounded = BigDecimal.valueOf(Math.round(value * Math.pow(10, places)), places);
      text.append(rounded.stripTrailingZeros().toPlainString()).append(' ');
    }
    return text.toString();
  }
}
