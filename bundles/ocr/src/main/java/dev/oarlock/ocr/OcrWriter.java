package dev.oarlock.ocr;

import dev.oarlock.ocr.internal.export.Alto;
import dev.oarlock.ocr.internal.export.Hocr;
import dev.oarlock.ocr.internal.export.PageWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/**
 * Writes the pages of one file in an {@link OutputFormat}, each when it comes. For one thread.
 *
 * {@snippet :
 * try (Stream<OcrPage> pages = ocr.pages(scan);
 *     OcrWriter hocr = OutputFormat.HOCR.writer(out, scan.toString())) {
 *   pages.forEach(hocr::write);
 * }
 * }
 */
public final class OcrWriter implements AutoCloseable {
  private final OutputFormat format;
  private final Appendable out;
  private final @Nullable PageWriter markup;
  private boolean isFirst = true;
  private boolean isClosed;

  OcrWriter(OutputFormat format, Appendable out, String source) {
    this.format = format;
    this.out = out;
    markup =
        switch (format) {
          case HOCR -> Hocr.writer(out, source);
          case ALTO -> Alto.writer(out, source);
          case TEXT, JSON -> null;
        };
  }

  /**
   * Writes a page. One that has failed is empty in text, has an {@code error} in JSON, and is left
   * out of hOCR and ALTO, whose pages carry their numbers.
   *
   * @throws UncheckedIOException if the output fails
   */
  public void write(OcrPage page) {
    try {
      if (format == OutputFormat.JSON) {
        out.append(page.toJson()).append('\n');
      } else if (markup == null) {
        String text = page.text();
        out.append(isFirst ? "" : "\f").append(text).append(text.isEmpty() ? "" : "\n");
      } else if (page.failure().isEmpty()) {
        markup.add(page.asText());
      }
      isFirst = false;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Ends the document, and leaves the output open. */
  @Override
  public void close() {
    try {
      if (markup != null && !isClosed) {
        isClosed = true;
        markup.finish();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
