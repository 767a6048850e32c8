package dev.oarlock.ocr.internal.export;

import static dev.oarlock.ocr.internal.export.Xml.attribute;

import dev.oarlock.ocr.internal.lines.Word;
import dev.oarlock.ocr.internal.recognize.RightToLeft;
import dev.oarlock.vision.geometry.Bounds;
import java.util.BitSet;
import java.util.List;

/** Writes ALTO 4.3, which is to be stored in UTF-8. */
public final class Alto extends PageWriter {

  private Alto(Appendable out, String source) {
    super(out, source, " </Layout>\n</alto>\n");
  }

  /** For the pages of the file with that name. */
  public static PageWriter writer(Appendable out, String source) {
    return new Alto(out, source);
  }

  @Override
  CharSequence markup(PageText page, int pageNumber) {
    StringBuilder xml = new StringBuilder();
    xml.append("  <Page" + attribute("ID", "page_" + pageNumber))
        .append(attribute("PHYSICAL_IMG_NR", page.index() + 1))
        .append(attribute("WIDTH", page.shownWidth()) + attribute("HEIGHT", page.shownHeight()))
        .append(">\n   <PrintSpace")
        .append(place(page.shown()) + ">\n");
    int blocks = 0;
    int lines = 0;
    for (List<TextRun> block : page.blocks()) {
      blocks++;
      int degrees = block.stream().mapToInt(TextRun::degrees).sorted().toArray()[block.size() / 2];
      xml.append("    <TextBlock" + attribute("ID", "block_" + pageNumber + "_" + blocks))
          .append(place(page.bounds(block)))
          .append(degrees == 0 ? ">\n" : attribute("ROTATION", degrees) + ">\n");
      for (TextRun line : block) {
        lines++;
        appendLine(xml, page, line, pageNumber + "_" + lines);
      }
      xml.append("    </TextBlock>\n");
    }
    return xml.append("   </PrintSpace>\n  </Page>\n");
  }

  @Override
  String head() {
    return """
      <?xml version="1.0" encoding="UTF-8"?>
      <alto xmlns="http://www.loc.gov/standards/alto/ns-v4#" \
      xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" \
      xsi:schemaLocation="http://www.loc.gov/standards/alto/ns-v4# \
      http://www.loc.gov/standards/alto/v4/alto-4-3.xsd" SCHEMAVERSION="4.3">
       <Description>
        <MeasurementUnit>pixel</MeasurementUnit>
        <sourceImageInformation><fileName>%s</fileName></sourceImageInformation>
        <Processing ID="processing">
         <processingSoftware><softwareName>Oarlock</softwareName></processingSoftware>
        </Processing>
       </Description>
       <Layout>
      """
        .formatted(Xml.escape(source));
  }

  private static void appendLine(StringBuilder xml, PageText page, TextRun line, String number) {
    xml.append("     <TextLine" + attribute("ID", "line_" + number))
        .append(place(page.bounds(line.quad())))
        .append(RightToLeft.prevailsIn(line.text()) ? " BASEDIRECTION=\"rtl\">\n" : ">\n");
    BitSet spaced = line.spaced();
    for (int at = 0; at < line.words().size(); at++) {
      Word word = line.words().get(at);
      xml.append(spaced.get(at) ? "      <SP/>\n" : "")
          .append("      <String" + attribute("ID", "word_" + number + "_" + (at + 1)))
          .append(place(page.bounds(word.quad())))
          .append(attribute("WC", Math.round(100 * word.score()) / 100.0))
          .append(attribute("CONTENT", word.text()) + "/>\n");
    }
    xml.append("     </TextLine>\n");
  }

  private static String place(Bounds box) {
    return attribute("HPOS", box.left())
        + attribute("VPOS", box.top())
        + attribute("WIDTH", box.width())
        + attribute("HEIGHT", box.height());
  }
}
