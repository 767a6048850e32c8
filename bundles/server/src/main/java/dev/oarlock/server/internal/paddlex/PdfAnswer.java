package dev.oarlock.server.internal.paddlex;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.LimitExceededException;
import dev.oarlock.core.io.AtomicFiles;
import dev.oarlock.ocr.SearchablePdfWriter;
import dev.oarlock.server.internal.http.Exchange;
import dev.oarlock.server.internal.http.HttpError;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * A searchable PDF has no place to say that pages lack their text: it comes whole or not at all.
 */
final class PdfAnswer {
  private static final int LONGEST_HEADER = 500;

  private PdfAnswer() {}

  static void send(Exchange exchange, OcrFile file, Reading reading, Duration limit)
      throws IOException {
    if (reading.cut().isPresent()) {
      throw new LimitExceededException(reading.cut().get());
    }
    try (SearchablePdfWriter pdf = Reading.ofWholeFile(exchange, limit, file::searchablePdf)) {
      Set<String> warnings = new LinkedHashSet<>();
      reading.forEach(
          page -> {
            if (page.hasFailed()) {
              throw Reading.failure(page, file.pageCount > 1 ? "; leave it out with pages" : "");
            }
            pdf.add(page.text());
            return page.problems();
          },
          (_, problems) -> warnings.addAll(problems));
      byte[] content = Reading.ofWholeFile(exchange, limit, () -> bytes(pdf));
      warnings.addAll(pdf.warnings());
      if (!warnings.isEmpty()) {
        exchange.setHeader("Oarlock-Warnings", asHeader(String.join("; ", warnings)));
      }
      exchange.send(Format.PDF.contentType(), content);
    }
  }

  private static byte[] bytes(SearchablePdfWriter pdf) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      pdf.writeTo(bytes);
    } catch (IOException e) {
      throw new BadInputException("cannot make it searchable: " + AtomicFiles.reason(e), e);
    }
    return bytes.toByteArray();
  }

  private static String asHeader(String text) {

    return URLEncoder.encode(HttpError.shortened(text, LONGEST_HEADER), UTF_8).replace("+", "%20");
  }
}
