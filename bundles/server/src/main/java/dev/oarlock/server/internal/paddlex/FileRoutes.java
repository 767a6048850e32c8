package dev.oarlock.server.internal.paddlex;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.Engine;
import dev.oarlock.core.OarlockException;
import dev.oarlock.document.DocumentParser;
import dev.oarlock.document.ParseOptions;
import dev.oarlock.hub.Hub;
import dev.oarlock.ocr.Ocr;
import dev.oarlock.server.internal.http.Exchange;
import dev.oarlock.server.internal.http.HttpError;
import dev.oarlock.server.internal.http.Router;
import dev.oarlock.vision.shared.PageLimits;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** PaddleX's {@code POST /ocr}, {@code POST /layout-parsing} and {@code GET /health}. */
public final class FileRoutes implements AutoCloseable {
  /** PaddleX's limit, for its form of an answer, which holds all pages at once. */
  public static final int PAGES_IN_JSON = 10;

  /** For the other forms. */
  public static final int MOST_PAGES = 10_000;

  private static final Duration TIME_TO_OPEN = Duration.ofMinutes(1);

  private final Ocr ocr;
  private final DocumentParser parser;
  private final ParseOptions defaults;
  private final OptionalInt maxPages;
  private final Duration timeToOpen;
  private final AtomicBoolean isCold = new AtomicBoolean(true);

  /** Gives a route's errors PaddleX's form. */
  private record PaddleXHandler(Router.Handler handler) implements Router.Handler {
    @Override
    public void handle(Exchange exchange) throws IOException {
      try {
        handler.handle(exchange);
      } catch (BadInputException e) {
        throw toError(e);
      }
    }

    @Override
    public Object error(Exchange exchange, int status, String message) {
      return JsonAnswers.status(logId(exchange), status, message);
    }
  }

  /** Loads the models for layout and tables, beside those for text that it is given. */
  public FileRoutes(Engine engine, Hub hub, Ocr ocr, ParseOptions options, OptionalInt maxPages) {
    this.ocr = ocr;
    this.maxPages = maxPages;
    defaults = options;
    parser = DocumentParser.over(ocr, engine, options, hub);
    timeToOpen =
        PageLimits.DEFAULT.withTimeLimit(engine.settings()).timeLimit().orElse(TIME_TO_OPEN);
  }

  public void addTo(Router router) {
    router.post("/ocr", new PaddleXHandler(exchange -> answer(exchange, false)));
    router.post("/layout-parsing", new PaddleXHandler(exchange -> answer(exchange, true)));
    router.getPublic(
        "/health",
        new PaddleXHandler(
            exchange -> {
              exchange.requireReady();
              exchange.sendJson(JsonAnswers.status(logId(exchange), 0, "Healthy"));
            }));
  }

  /** A request that is refused before its body is read can have one only in its query. */
  private static String logId(Exchange exchange) {
    Optional<String> inQuery;
    try {
      inQuery = Optional.ofNullable(exchange.query().get("logId"));
    } catch (HttpError _) {
      inQuery = Optional.empty();
    }
    return exchange.callersId().orElse(inQuery.orElseGet(() -> UUID.randomUUID().toString()));
  }

  static HttpError toError(OarlockException failure) {
    return failure instanceof BadInputException
        ? new HttpError(Complaints.INVALID, "Invalid input file: " + failure.getMessage())
        : HttpError.of(failure);
  }

  private void answer(Exchange exchange, boolean isLayout) throws IOException {
    FileRequest request = new FileRequest(exchange, isLayout, parser, defaults);
    exchange.keepOnly(request.file.length);
    Supplier<OpenFile> opening =
        () -> request.parses ? ParsedFile.open(parser, request) : OcrFile.open(ocr, request);
    try (OpenFile file = Reading.ofWholeFile(exchange, timeToOpen, opening)) {
      exchange.setHeader("Oarlock-Page-Count", file.pageCount);
      if (isCold.getAndSet(false)) {
        exchange.setHeader("Oarlock-Warm-Up", true);
      }
      int most = maxPages.orElse(request.format == Format.JSON ? PAGES_IN_JSON : MOST_PAGES);
      Reading reading = new Reading(exchange, file, most);
      String type = request.format.contentType();
      switch (request.format) {
        case JSON -> new JsonAnswers(exchange, request, file, reading).sendWhole();
        case NDJSON -> new JsonAnswers(exchange, request, file, reading).sendLines();
        case TEXT -> new TextAnswers(exchange.stream(type, -1), reading).sendText();
        case MARKDOWN ->
            new TextAnswers(exchange.stream(type, -1), reading).sendMarkdown((ParsedFile) file);
        case PDF -> PdfAnswer.send(exchange, (OcrFile) file, reading, timeToOpen);
      }
    }
  }

  @Override
  public void close() {
    parser.close();
  }
}
