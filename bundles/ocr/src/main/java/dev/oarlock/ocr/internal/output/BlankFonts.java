package dev.oarlock.ocr.internal.output;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSInteger;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.common.PDStream;
import org.apache.pdfbox.util.Matrix;

/**
 * Fonts that draw nothing and can spell anything: of Type 3, with 256 characters each, and a table
 * that tells a reader which they are. So a PDF in any script needs no font file.
 */
final class BlankFonts {
  /** In ems. */
  static final double ADVANCE = 0.5;

  static final double DESCENT = 0.2;

  private static final int CODES = 256;
  private static final int EM = 1000;

  private final PDDocument document;
  private final COSDictionary byName = new COSDictionary();
  private final Map<Integer, Integer> numbers = new LinkedHashMap<>();

  BlankFonts(PDDocument document) {
    this.document = document;
  }

  /** The pages' font resources, which {@link #finish} fills. */
  COSDictionary byName() {
    return byName;
  }

  /** The operators that show the text at size 1. */
  String show(String text) {
    StringBuilder operators = new StringBuilder();
    int font = -1;
    for (int character : text.codePoints().toArray()) {
      numbers.putIfAbsent(character, numbers.size());
      int number = Objects.requireNonNull(numbers.get(character));
      if (number / CODES != font) {
        operators.append(font < 0 ? "" : "> Tj ");
        font = number / CODES;
        operators.append("/F" + font + " 1 Tf <");
      }
      operators.append(HexFormat.of().toHexDigits((byte) number));
    }
    return operators + "> Tj";
  }

  void finish() throws IOException {
    List<Integer> characters = List.copyOf(numbers.keySet());
    for (int from = 0; from < characters.size(); from += CODES) {
      byName.setItem(
          "F" + from / CODES,
          font(characters.subList(from, Math.min(characters.size(), from + CODES))));
    }
  }

  private COSDictionary font(List<Integer> characters) throws IOException {
    int advance = (int) (ADVANCE * EM);
    PDStream nothing = stream(advance + " 0 d0");
    COSDictionary glyphs = new COSDictionary();
    COSArray names = new COSArray(List.of(COSInteger.ZERO));
    for (int code = 0; code < characters.size(); code++) {
      names.add(COSName.getPDFName("g" + code));
      glyphs.setItem("g" + code, nothing);
    }
    COSDictionary encoding = new COSDictionary();
    encoding.setItem(COSName.DIFFERENCES, names);
    COSDictionary font = new COSDictionary();
    font.setItem(COSName.TYPE, COSName.FONT);
    font.setItem(COSName.SUBTYPE, COSName.TYPE3);
    font.setItem(COSName.FONT_BBOX, new PDRectangle(0, (float) (-DESCENT * EM), advance, EM));
    font.setItem(COSName.FONT_MATRIX, Matrix.getScaleInstance(1f / EM, 1f / EM).toCOSArray());
    font.setItem(COSName.CHAR_PROCS, glyphs);
    font.setItem(COSName.ENCODING, encoding);
    font.setInt(COSName.FIRST_CHAR, 0);
    font.setInt(COSName.LAST_CHAR, characters.size() - 1);
    font.setItem(
        COSName.WIDTHS,
        new COSArray(Collections.nCopies(characters.size(), COSInteger.get(advance))));
    font.setItem(COSName.TO_UNICODE, stream(toUnicode(characters)));
    return font;
  }

  private static String toUnicode(List<Integer> characters) {
    StringBuilder map =
        new StringBuilder(
            """
            /CIDInit /ProcSet findresource begin 12 dict begin begincmap
            /CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
            /CMapName /Adobe-Identity-UCS def /CMapType 2 def
            1 begincodespacerange <00> <ff> endcodespacerange
            """);
    for (int code = 0; code < characters.size(); code++) {
      byte[] units = Character.toString(characters.get(code)).getBytes(StandardCharsets.UTF_16BE);
      map.append(
          "1 beginbfchar <%02x> <%s> endbfchar\n".formatted(code, HexFormat.of().formatHex(units)));
    }
    return map + "endcmap CMapName currentdict /CMap defineresource pop end end\n";
  }

  private PDStream stream(String content) throws IOException {
    return new PDStream(
        document, new ByteArrayInputStream(content.getBytes(US_ASCII)), COSName.FLATE_DECODE);
  }
}
