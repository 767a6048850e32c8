package dev.oarlock.ocr.internal.searchable;

import dev.oarlock.core.OarlockException;
import dev.oarlock.ocr.internal.export.PageText;
import dev.oarlock.ocr.internal.export.TextRun;
import dev.oarlock.vision.files.Source;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSDocument;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSStream;
import org.apache.pdfbox.io.RandomAccessInputStream;
import org.apache.pdfbox.io.RandomAccessRead;
import org.apache.pdfbox.io.RandomAccessReadBuffer;
import org.apache.pdfbox.io.RandomAccessReadBufferedFile;
import org.apache.pdfbox.pdfparser.PDFParser;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;

/**
 * A PDF made searchable by an incremental update: the original's bytes stay as they are, with its
 * encryption and signatures, and the text is appended.
 */
public final class OverlaidPdf implements SearchablePdf {
  private final RandomAccessRead source;
  private final PDDocument document;
  private final boolean rewrite;
  private final GlyphlessFont font = new GlyphlessFont();
  private final List<String> warnings = new ArrayList<>();
  private boolean changed;

  private OverlaidPdf(RandomAccessRead source, String password) throws IOException {
    this.source = source;

    try {
      document = new PDFParser(source, password).parse();
      // Written anew, an encrypted file would lose its protection.
      rewrite = !document.isEncrypted() && wasRepaired(document.getDocument(), source);
    } catch (IOException | RuntimeException e) {
      source.close();
      throw e;
    }
  }

  /** Opens a file, which must stay as it is until this is closed. */
  public static OverlaidPdf open(Source file, String password) throws IOException {
    return switch (file) {
      case Source.InFile(Path path) ->
          new OverlaidPdf(new RandomAccessReadBufferedFile(path), password);
      case Source.InMemory(byte[] content) ->
          new OverlaidPdf(new RandomAccessReadBuffer(content), password);
    };
  }

  /** An update refers to the file's own cross-reference table, which must therefore be right. */
  private static boolean wasRepaired(COSDocument lenient, RandomAccessRead source) {
    try {
      source.seek(0);
      // Not closed: that would close the source, and it holds nothing else.
      COSDocument strict = new PDFParser(source).parse(false).getDocument();
      return strict.getStartXref() != lenient.getStartXref()
          || !strict.getXrefTable().equals(lenient.getXrefTable());
    } catch (IOException _) {
      return true;
    }
  }

  /**
   * Lays a page's recognised lines on it, in place of the text that they supersede. A page that has
   * none, or is never added, stays as it is.
   */
  public void add(PageText text) throws IOException {
    List<TextRun> lines = text.blocks().stream().flatMap(List::stream).toList();
    if (lines.stream().noneMatch(TextRun::recognized)) {
      return;
    }
    if (!changed && isSigned()) {
      warnings.add(
          rewrite
              ? "it is signed and had to be repaired, so the signature is void in the searchable PDF"
              : "it is signed; the searchable PDF holds the signed version whole, but viewers will"
                  + " say that it was changed after signing");
    }
    changed = true;
    PDPage page = document.getPage(text.index());
    PagePlacement placement = new PagePlacement(page, text.shownWidth(), text.shownHeight());
    COSDictionary resources = Resources.ofPage(page);
    COSArray contents = new COSArray();
    // First, since the page's own content may leave the graphics state in any condition.
    contents.add(Streams.deflated(InvisibleText.of(lines, placement, font, resources)));
    withoutSuperseded(page, text.index(), lines, placement)
        .ifPresentOrElse(contents::add, () -> contents.addAll(contents(page)));
    page.getCOSObject().setItem(COSName.CONTENTS, contents);
  }

  private Optional<COSStream> withoutSuperseded(
      PDPage page, int index, List<TextRun> lines, PagePlacement placement) {
    try {
      return new SupersededText(lines, placement).strip(page);
    } catch (OarlockException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      // PDFBox meets a broken font with every kind of exception.
      warnings.add(
          "page "
              + (index + 1)
              + " may hold its text twice, since it is damaged: "
              + e.getMessage());
      return Optional.empty();
    }
  }

  private static List<COSBase> contents(PDPage page) {
    COSDictionary entries = page.getCOSObject();
    return switch (entries.getDictionaryObject(COSName.CONTENTS)) {
      case COSArray several -> List.copyOf(several.toList());
      case COSStream _ -> List.of(entries.getItem(COSName.CONTENTS));
      case null, default -> List.of();
    };
  }

  /** Also by a certification or a grant of usage rights, which need no field. */
  private boolean isSigned() {
    return !document.getSignatureDictionaries().isEmpty()
        || document.getDocumentCatalog().getCOSObject().containsKey(COSName.PERMS);
  }

  @Override
  public void writeTo(OutputStream out) throws IOException {
    if (!changed) {
      source.seek(0);
      new RandomAccessInputStream(source).transferTo(out);
      return;
    }
    font.finish();
    if (rewrite) {
      document.save(out);
    } else {
      document.saveIncremental(out);
    }
  }

  @Override
  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  @Override
  public void close() throws IOException {
    document.close();
  }
}
