package dev.oarlock.server.internal.paddlex;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.LimitExceededException;
import dev.oarlock.ocr.OcrPage;
import java.awt.image.BufferedImage;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** A request's file, whose pages one of the two pipelines reads. */
abstract class OpenFile implements AutoCloseable {
  /**
   * One that has been read, or has failed.
   *
   * @param problems its warnings and then its failure, each with the page's number
   * @param result gives its part of PaddleX's answer, and may draw it for that
   */
  record Page(OcrPage text, List<String> problems, Supplier<Map<String, Object>> result) {
    boolean hasFailed() {
      return text.failure().isPresent();
    }

    int number() {
      return text.pageIndex().orElse(0) + 1;
    }
  }

  /** Under which PaddleX lists the pages. */
  final String resultsKey;

  final int pageCount;

  /** From 0. */
  final List<Integer> chosenPages;

  OpenFile(String resultsKey, int pageCount, List<Integer> chosenPages) {
    this.resultsKey = resultsKey;
    this.pageCount = pageCount;
    this.chosenPages = chosenPages;
  }

  /** Reads the next of the chosen pages. */
  abstract Page next();

  @Override
  public abstract void close();

  /** A page that is too large to draw whole, or has a damaged image, has its text all the same. */
  static Optional<BufferedImage> drawn(OcrPage page, Supplier<BufferedImage> drawing) {
    try {
      return page.failure().isPresent() ? Optional.empty() : Optional.of(drawing.get());
    } catch (BadInputException | LimitExceededException _) {
      return Optional.empty();
    }
  }

  /** Without what PaddleX keeps from its clients. */
  static Map<Object, Object> pruned(Map<?, ?> fields) {
    Map<Object, Object> kept = new LinkedHashMap<>();
    fields.forEach(
        (key, value) -> kept.put(key, value instanceof Map<?, ?> in ? pruned(in) : value));
    kept.remove("input_path");
    kept.remove("page_index");
    return kept;
  }
}
