package dev.oarlock.ocr.internal.searchable;

import static dev.oarlock.ocr.internal.export.Runs.ofTextLayer;
import static dev.oarlock.ocr.internal.export.Runs.recognized;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.oarlock.ocr.internal.export.PageText;
import dev.oarlock.ocr.internal.export.TextRun;
import dev.oarlock.ocr.internal.lines.Word;
import dev.oarlock.ocr.internal.lines.WordSplitter;
import dev.oarlock.vision.files.Source;
import dev.oarlock.vision.geometry.Quad;
import java.awt.Rectangle;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdfwriter.compress.CompressParameters;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDResources;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.encryption.AccessPermission;
import org.apache.pdfbox.pdmodel.encryption.InvalidPasswordException;
import org.apache.pdfbox.pdmodel.encryption.StandardProtectionPolicy;
import org.apache.pdfbox.pdmodel.font.PDTrueTypeFont;
import org.apache.pdfbox.pdmodel.font.encoding.WinAnsiEncoding;
import org.apache.pdfbox.pdmodel.graphics.form.PDFormXObject;
import org.apache.pdfbox.pdmodel.interactive.digitalsignature.PDSignature;
import org.apache.pdfbox.pdmodel.interactive.form.PDAcroForm;
import org.apache.pdfbox.pdmodel.interactive.form.PDSignatureField;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OverlaidPdfTest {
  private static final String SCAN = "0.5 g 20 150 120 20 re f 0 g ";
  private static final TextRun LINE = recognized("Two oars", 20, 30);

  private final PDDocument source = new PDDocument();
  private final PDResources inherited = new PDResources();
  private final List<String> warnings = new ArrayList<>();

  @BeforeEach
  void shareAFont() throws IOException {
    inherited.put(
        COSName.getPDFName("F"),
        PDTrueTypeFont.load(
            source,
            PDDocument.class.getResourceAsStream(
                "/org/apache/pdfbox/resources/ttf/LiberationSans-Regular.ttf"),
            WinAnsiEncoding.INSTANCE));
    inherited.getCOSObject().setDirect(true);
    source.getPages().getCOSObject().setItem(COSName.RESOURCES, inherited);
  }

  @AfterEach
  void close() throws IOException {
    source.close();
  }

  private PDPage page(String content) throws IOException {
    PDPage page = new PDPage(new PDRectangle(300, 200));
    page.getCOSObject().setItem(COSName.CONTENTS, Streams.deflated(content));
    source.addPage(page);
    return page;
  }

  private byte[] saved(boolean compressed) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    source.save(
        out,
        compressed ? CompressParameters.DEFAULT_COMPRESSION : CompressParameters.NO_COMPRESSION);
    return out.toByteArray();
  }

  private byte[] overlaid(byte[] original, String password, PageText text) throws IOException {
    try (OverlaidPdf pdf = OverlaidPdf.open(new Source.InMemory(original), password)) {
      pdf.add(text);
      warnings.addAll(pdf.warnings());
      return Viewer.written(pdf);
    }
  }

  private byte[] overlaid(byte[] original, TextRun... lines) throws IOException {
    return overlaid(original, "", new PageText(0, 300, 200, 0, List.of(lines)));
  }

  /** The result, which must look like the original. */
  private static PDDocument opened(byte[] result, byte[] original) throws IOException {
    PDDocument pdf = Loader.loadPDF(result);
    try (PDDocument before = Loader.loadPDF(original)) {
      for (int page = 0; page < before.getNumberOfPages(); page++) {
        assertThat(Viewer.pixels(pdf, page)).isEqualTo(Viewer.pixels(before, page));
      }
    }
    return pdf;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theOriginalStaysByteForByteUnderTextInAnyScript(boolean compressed) throws IOException {
    page(SCAN + "q 2 0 0 2 0 0 cm");
    byte[] original = saved(compressed);
    String many = new String(IntStream.range(0x4E00, 0x4E00 + 300).toArray(), 0, 300);
    Quad narrow = Quad.level(0, 150, 300, 152);
    List<String> texts = List.of("(a) \\ <b> ET 𠀀 été", "שלום עולם", many);
    byte[] result =
        overlaid(
            original,
            recognized(texts.get(1), 20, 80),
            recognized(texts.get(0), 20, 30),
            new TextRun(many, narrow, 1, WordSplitter.spread(many, narrow), true));
    assertThat(result).startsWith(original).hasSizeLessThan(original.length + 8000);
    try (PDDocument pdf = opened(result, original)) {
      assertThat(Viewer.lines(pdf, 0)).isEqualTo(texts);
    }
    assertThat(warnings).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 90, 180, 270})
  void selectingAWordMarksItOnARotatedAndCroppedPage(int rotation) throws IOException {
    PDPage page = page(SCAN);
    page.setCropBox(new PDRectangle(70, 25, 150, 150));
    page.setRotation(rotation);
    List<Word> words =
        List.of(
            new Word("ill", Quad.level(40, 60, 60, 90), 1),
            new Word("WWW", Quad.level(100, 60, 260, 90), 1));
    TextRun line = new TextRun("ill WWW", Quad.level(30, 60, 270, 90), 1, words, true);
    try (PDDocument pdf =
        Loader.loadPDF(overlaid(saved(true), "", new PageText(0, 300, 300, 0, List.of(line))))) {
      assertThat(Viewer.selected(pdf, new Rectangle(19, 30, 10, 15))).isEqualTo("ill");
      assertThat(Viewer.selected(pdf, new Rectangle(49, 30, 81, 15))).isEqualTo("WWW");
    }
  }

  @Test
  void aPagesOwnTextIsNotWrittenAgain() throws IOException {
    page(SCAN + "BT /F 16 Tf 20 84 Td (Typed) Tj ET");
    byte[] original = saved(true);
    TextRun typed = ofTextLayer("Typed", 20, 100);
    assertThat(overlaid(original, typed)).isEqualTo(original);
    try (PDDocument pdf = opened(overlaid(original, LINE, typed), original)) {
      assertThat(Viewer.lines(pdf, 0)).containsExactly("Two oars", "Typed");
    }
  }

  @Test
  void anEarlierOcrsTextGoesAndWhatFollowsItKeepsItsPlace() throws IOException {
    page(
        SCAN
            + "BT /F 16 Tf 80 Tz 20 174 Td 20 TL 3 Tr (Tvvo) ' [( 0) -90 (ars)] TJ 0 -70 TD 1 2 (Old) \" 0 Tr (Typed) Tj ET");
    byte[] original = saved(true);
    byte[] once = overlaid(original, LINE);
    try (PDDocument pdf = opened(overlaid(once, LINE), original)) {
      assertThat(Viewer.lines(pdf, 0)).containsExactly("Two oars", "Typed");
    }
  }

  @Test
  void aFormThatAnotherPageSharesChangesOnThisPageAlone() throws IOException {
    PDFormXObject form =
        new PDFormXObject(Streams.deflated(SCAN + "BT /F 16 Tf 3 Tr 20 154 Td (Old) Tj ET"));
    form.setBBox(new PDRectangle(300, 200));
    inherited.put(COSName.getPDFName("X"), form);
    page("/X Do");
    page("/X Do");
    byte[] original = saved(false);
    try (PDDocument pdf = opened(overlaid(original, LINE), original)) {
      assertThat(Viewer.lines(pdf, 0)).containsExactly("Two oars");
      assertThat(Viewer.lines(pdf, 1)).containsExactly("Old");
    }
  }

  @Test
  void paintedTextThatHadToBeRecognisedIsShownButNotSpelled() throws IOException {
    page("BT /F 16 Tf 20 154 Td (Uxp pbst) Tj ET");
    byte[] original = saved(true);
    try (PDDocument pdf = opened(overlaid(original, LINE), original)) {
      assertThat(Viewer.lines(pdf, 0)).containsExactly("Two oars");
    }
  }

  @Test
  void aSignedFileIsKeptWholeAndTheUserIsTold() throws IOException {
    page(SCAN);
    PDAcroForm fields = new PDAcroForm(source);
    PDSignatureField field = new PDSignatureField(fields);
    field.getCOSObject().setItem(COSName.V, new PDSignature());
    fields.setFields(List.of(field));
    source.getDocumentCatalog().setAcroForm(fields);
    byte[] original = saved(false);
    assertThat(overlaid(original, LINE)).startsWith(original);
    assertThat(warnings).singleElement().asString().contains("signed");
  }

  @ParameterizedTest
  @ValueSource(ints = {128, 256})
  void anEncryptedFileKeepsItsPassword(int bits) throws IOException {
    page(SCAN);
    StandardProtectionPolicy policy =
        new StandardProtectionPolicy("owner", "oar", new AccessPermission());
    policy.setEncryptionKeyLength(bits);
    source.protect(policy);
    byte[] result = overlaid(saved(false), "oar", new PageText(0, 300, 200, 0, List.of(LINE)));
    assertThatThrownBy(() -> Loader.loadPDF(result)).isInstanceOf(InvalidPasswordException.class);
    try (PDDocument pdf = Loader.loadPDF(result, "oar")) {
      assertThat(Viewer.lines(pdf, 0)).containsExactly("Two oars");
    }
  }

  @Test
  void aFileWithABrokenTableIsWrittenAnew() throws IOException {
    page(SCAN);
    byte[] broken =
        new String(saved(false), ISO_8859_1)
            .replaceFirst("\n", "\n% a line that shifts every object\n")
            .getBytes(ISO_8859_1);
    byte[] result = overlaid(broken, LINE);
    assertThat(new String(result, ISO_8859_1)).containsOnlyOnce("startxref");
    try (PDDocument pdf = opened(result, broken)) {
      assertThat(Viewer.lines(pdf, 0)).containsExactly("Two oars");
    }
  }
}
