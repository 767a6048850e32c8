package dev.oarlock.ocr.internal.export;

import static dev.oarlock.ocr.internal.export.Xml.attribute;

import dev.oarlock.ocr.internal.lines.Word;
import dev.oarlock.ocr.internal.recognize.RightToLeft;
import dev.oarlock.vision.geometry.Bounds;
import java.util.BitSet;
import java.util.List;

/** Writes hOCR 1.2, as XHTML that is to be stored in UTF-8. */
public final class Hocr extends PageWriter {

  private Hocr(Appendable out, String source) {
    super(out, source, " </body>\n</html>\n");
  }

  /** For the pages of the file with that name. */
  public static PageWriter writer(Appendable out, String source) {
    return new Hocr(out, source);
  }

  @Override
  CharSequence markup(PageText page, int pageNumber) {
    StringBuilder html = new StringBuilder();
    String properties =
        "image \"" + quotable(source) + "\"; " + bbox(page.shown()) + "; ppageno " + page.index();
    html.append("  " + open("div", "ocr_page", "page_" + pageNumber, properties) + ">\n");
    int blocks = 0;
    int lines = 0;
    for (List<TextRun> block : page.blocks()) {
      blocks++;
      String number = pageNumber + "_" + blocks;
      String place = bbox(page.bounds(block));
      html.append("   " + open("div", "ocr_carea", "block_" + number, place) + ">\n");
      // Tools made for Tesseract's hOCR look for lines in paragraphs only.
      html.append("    " + open("p", "ocr_par", "par_" + number, place) + ">\n");
      for (TextRun line : block) {
        lines++;
        appendLine(html, page, line, pageNumber + "_" + lines);
      }
      html.append("    </p>\n   </div>\n");
    }
    return html.append("  </div>\n");
  }

  @Override
  String head() {
    return """
      <?xml version="1.0" encoding="UTF-8"?>
      <!DOCTYPE html>
      <html xmlns="http://www.w3.org/1999/xhtml">
       <head>
        <title>%s</title>
        <meta http-equiv="Content-Type" content="text/html; charset=utf-8"/>
        <meta name="ocr-system" content="Oarlock"/>
        <meta name="ocr-capabilities" content="ocr_page ocr_carea ocr_par ocr_line ocrx_word ocrp_dir"/>
       </head>
       <body>
      """
        .formatted(Xml.escape(source));
  }

  private static void appendLine(StringBuilder html, PageText page, TextRun line, String number) {
    String turn = line.degrees() == 0 ? "" : "; textangle " + line.degrees();
    html.append("     ")
        .append(open("span", "ocr_line", "line_" + number, bbox(page.bounds(line.quad())) + turn))
        .append(RightToLeft.prevailsIn(line.text()) ? " dir=\"rtl\">" : ">");
    BitSet spaced = line.spaced();
    for (int at = 0; at < line.words().size(); at++) {
      Word word = line.words().get(at);
      String properties =
          bbox(page.bounds(word.quad())) + "; x_wconf " + Math.round(100 * word.score());
      html.append(spaced.get(at) ? " " : "")
          .append(open("span", "ocrx_word", "word_" + number + "_" + (at + 1), properties))
          .append(">" + Xml.escape(word.text()) + "</span>");
    }
    html.append("</span>\n");
  }

  private static String open(String tag, String kind, String id, String properties) {
    String names = attribute("class", kind) + attribute("id", id);
    return "<" + tag + names + attribute("title", properties);
  }

  private static String bbox(Bounds box) {
    return "bbox " + box.left() + " " + box.top() + " " + box.right() + " " + box.bottom();
  }

  /** A property has no escapes of its own, but an image's name is read as a URL. */
  private static String quotable(String name) {
    return name.replace("\"", "%22").replace(";", "%3B");
  }
}
