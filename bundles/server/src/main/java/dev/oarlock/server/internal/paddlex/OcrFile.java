package dev.oarlock.server.internal.paddlex;

import dev.oarlock.json.Json;
import dev.oarlock.ocr.Ocr;
import dev.oarlock.ocr.OcrDocument;
import dev.oarlock.ocr.OcrPage;
import dev.oarlock.ocr.SearchablePdfWriter;
import java.awt.image.BufferedImage;
import java.util.Iterator;
import java.util.Map;

/** Pages as lines of text, as PaddleX's {@code /ocr} gives them. */
final class OcrFile extends OpenFile {
  private final OcrDocument document;
  private final Iterator<OcrPage> pages;
  private final boolean visualize;

  private OcrFile(OcrDocument document, boolean visualize) {
    super("ocrResults", document.pageCount(), document.chosenPages());
    this.document = document;
    this.visualize = visualize;
    pages = document.pages().iterator();
  }

  static OpenFile open(Ocr ocr, FileRequest request) {
    Ocr reader = ocr.with(_ -> request.options().ocr());
    return new OcrFile(reader.document(request.file, null), request.visualize);
  }

  @Override
  Page next() {
    OcrPage page = pages.next();
    return new Page(page, document.problems(page), () -> result(page));
  }

  private Map<String, Object> result(OcrPage page) {
    Map<String, Object> fields = page.toMap();
    Map<String, Object> result = Json.object("prunedResult", pruned(fields));
    if (visualize) {
      drawn(page, () -> document.picture(page))
          .ifPresent(
              upright ->
                  addPreviews(result, page, upright, fields.containsKey("doc_preprocessor_res")));
    }
    return result;
  }

  private void addPreviews(
      Map<String, Object> result, OcrPage page, BufferedImage upright, boolean isPreprocessed) {
    String plain = Preview.jpeg(upright);
    page.drawOn(upright);
    result.put("ocrImage", Preview.jpeg(upright));
    result.put(isPreprocessed ? "docPreprocessingImage" : "inputImage", plain);
    if (isPreprocessed) {
      drawn(page, () -> document.picture(page.pageIndex().orElse(0)))
          .ifPresent(input -> result.put("inputImage", Preview.jpeg(input)));
    }
  }

  SearchablePdfWriter searchablePdf() {
    return document.searchablePdf();
  }

  @Override
  public void close() {
    document.close();
  }
}
