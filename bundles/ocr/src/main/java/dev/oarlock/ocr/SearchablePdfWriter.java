package dev.oarlock.ocr;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.LimitExceededException;
import dev.oarlock.core.io.AtomicFiles;
import dev.oarlock.ocr.internal.flow.Pipeline;
import dev.oarlock.ocr.internal.options.Option;
import dev.oarlock.ocr.internal.searchable.OverlaidPdf;
import dev.oarlock.ocr.internal.searchable.PicturePdf;
import dev.oarlock.ocr.internal.searchable.SearchablePdf;
import dev.oarlock.vision.files.Document;
import dev.oarlock.vision.shared.Deadline;
import dev.oarlock.vision.shared.Picture;
import dev.oarlock.vision.shared.StoredPicture;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;

/**
 * Lays recognised text invisibly on a file's pages. A PDF keeps all its pages as they are; of a
 * picture file, each page that is added becomes one. For one thread.
 */
public final class SearchablePdfWriter implements AutoCloseable {
  private final Pipeline pipeline;
  private final Document document;
  private final SearchablePdf pdf;

  SearchablePdfWriter(Pipeline pipeline, Document document) {
    this.pipeline = pipeline;
    this.document = document;
    try {
      pdf =
          document.isPdf() && !pipeline.unwarps()
              ? OverlaidPdf.open(document.source(), document.password())
              : new PicturePdf(Option.PDF_DPI.number(pipeline.options()));
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /**
   * Adds a page of the same document. One that has failed is passed over.
   *
   * @throws BadInputException if the text cannot be laid on it
   * @throws LimitExceededException if that takes too long
   */
  public void add(OcrPage page) {
    if (page.failure().isEmpty()) {
      pipeline.pageTurns().take(() -> Deadline.within(document.timeLimit(), () -> lay(page)));
    }
  }

  private OcrPage lay(OcrPage page) {
    try {
      switch (pdf) {
        case OverlaidPdf overlaid -> overlaid.add(page.asText());
        case PicturePdf pictures -> pictures.add(page.asText(), stored(page));
      }
      return page;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private StoredPicture stored(OcrPage page) {
    Optional<Picture> flattened = page.reading().unwarped();
    return flattened.isPresent()
        ? new StoredPicture(flattened.get(), 1, 0, 0, Optional.empty())
        : document.stored(page.pageIndex().orElse(0));
  }

  /** Writes the file, once, and leaves the stream open. */
  public void writeTo(OutputStream out) throws IOException {
    pdf.writeTo(out);
  }

  /** What the user should be told of the result, such as what becomes of a signature. */
  public List<String> warnings() {
    return pdf.warnings();
  }

  @Override
  public void close() {
    try {
      pdf.close();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private static BadInputException failure(IOException cause) {
    return new BadInputException("cannot make it searchable: " + AtomicFiles.reason(cause), cause);
  }
}
