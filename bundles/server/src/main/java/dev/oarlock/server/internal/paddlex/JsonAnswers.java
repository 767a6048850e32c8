package dev.oarlock.server.internal.paddlex;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.oarlock.core.InternalErrorException;
import dev.oarlock.core.OarlockException;
import dev.oarlock.json.Json;
import dev.oarlock.server.internal.http.Exchange;
import dev.oarlock.server.internal.http.HttpError;
import dev.oarlock.server.internal.paddlex.OpenFile.Page;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** PaddleX's answer: one for all pages, or a line with one for each. */
record JsonAnswers(Exchange exchange, FileRequest request, OpenFile file, Reading reading) {
  static Map<String, Object> status(String logId, int code, String message) {
    return Json.object("logId", logId, "errorCode", code, "errorMsg", message);
  }

  void sendWhole() throws IOException {
    List<Page> pages = new ArrayList<>();
    List<Object> results = new ArrayList<>();
    reading.forEach(
        page -> page.result().get(),
        (page, result) -> {
          pages.add(page);
          results.add(result);
        });
    Map<String, Object> info = dataInfo(pages);
    addCut(info);
    exchange.sendJson(answer(results, info));
  }

  /** The last line has no result, and says how it has ended. */
  void sendLines() throws IOException {
    OutputStream out = exchange.stream(Format.NDJSON.contentType(), -1);
    Map<String, Object> end = status(request.logId, 0, "Success");
    try {
      reading.forEach(
          page -> page.result().get(),
          (page, result) -> writeLine(out, answer(List.of(result), dataInfo(List.of(page)))));
      addCut(end);
    } catch (OarlockException e) {
      if (!exchange.hasBegun() || e instanceof InternalErrorException) {
        throw e;
      }
      HttpError error = FileRoutes.toError(e);
      end = status(request.logId, error.status(), String.valueOf(error.getMessage()));
    }
    writeLine(out, end);
  }

  private static void writeLine(OutputStream out, Object value) throws IOException {
    out.write((Json.of(value) + "\n").getBytes(UTF_8));
    out.flush();
  }

  private void addCut(Map<String, Object> fields) {
    reading.pagesLeftOut().ifPresent(pages -> fields.put("pagesLeftOut", pages));
    reading.cut().ifPresent(words -> fields.put("warning", words));
  }

  private Map<String, Object> answer(List<Object> results, Map<String, Object> dataInfo) {
    Map<String, Object> result = Json.object(file.resultsKey, results, "dataInfo", dataInfo);
    return Json.object(
        "logId", request.logId, "result", result, "errorCode", 0, "errorMsg", "Success");
  }

  private Map<String, Object> dataInfo(List<Page> pages) {
    // Of the formats with pages, TIFF begins with its byte order twice.
    byte[] start = request.file;
    boolean isTiff = start[0] == start[1] && (start[0] == 'I' || start[0] == 'M');
    if (pages.getFirst().text().pageIndex().isEmpty() || (isTiff && file.pageCount == 1)) {
      return size(pages.getFirst(), "type", "image");
    }
    return Json.object(
        "numPages",
        pages.size(),
        "pages",
        pages.stream().map(page -> size(page, "page", page.number())).toList(),
        "type",
        isTiff ? "tiff" : "pdf",
        "totalPages",
        file.pageCount);
  }

  /** As the file has it, and with one further field. */
  private static Map<String, Object> size(Page page, String key, Object value) {
    boolean sideways = page.text().angle() % 180 != 0;
    int width = page.text().width();
    int height = page.text().height();
    return Json.object(
        "width", sideways ? height : width, "height", sideways ? width : height, key, value);
  }
}
