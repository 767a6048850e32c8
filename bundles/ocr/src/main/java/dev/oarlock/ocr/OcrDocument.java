package dev.oarlock.ocr;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.LimitExceededException;
import dev.oarlock.core.OarlockException;
import dev.oarlock.ocr.internal.flow.Pipeline;
import dev.oarlock.ocr.internal.options.Option;
import dev.oarlock.ocr.internal.page.PageReading;
import dev.oarlock.vision.content.PageRanges;
import dev.oarlock.vision.files.Document;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * An open picture or PDF, whose pages are read when they are asked for. It is for one thread at a
 * time, and needs no more memory for many pages than for one.
 */
public final class OcrDocument implements AutoCloseable {
  private final Pipeline pipeline;
  private final Progress progress;
  private final Document document;
  private final @Nullable String name;
  private final List<Integer> chosen;

  OcrDocument(Pipeline pipeline, Progress progress, Document document, @Nullable String name) {
    this.pipeline = pipeline;
    this.progress = progress;
    this.document = document;
    this.name = name;
    try {
      PageRanges ranges =
          Option.PAGES.given(pipeline.options()).map(PageRanges::parse).orElse(PageRanges.ALL);
      chosen = Arrays.stream(ranges.indices(document.pageCount())).boxed().toList();
    } catch (RuntimeException e) {
      document.close();
      throw e;
    }
  }

  /** How many pages the file has, whichever are chosen. */
  public int pageCount() {
    return document.pageCount();
  }

  /** The pages that the option {@code pages} chooses, from 0 and in order; at least one. */
  public List<Integer> chosenPages() {
    return chosen;
  }

  /**
   * Reads one page, from 0. If it is damaged or past a limit, the result has a {@link
   * OcrPage#failure}, and the other pages can still be read.
   */
  public OcrPage read(int index) {
    try {
      return readOrThrow(index);
    } catch (BadInputException | LimitExceededException e) {
      return OcrPage.failed(String.valueOf(e.getMessage()), e instanceof LimitExceededException)
          .withWarnings(fileWarnings(index))
          .at(name, document.pageIndex(index));
    }
  }

  private OcrPage readOrThrow(int index) {
    Objects.checkIndex(index, pageCount());
    PageReading reading = pipeline.read(document, index);
    List<String> warnings =
        Stream.concat(fileWarnings(index).stream(), reading.warnings().stream()).toList();
    return new OcrPage(reading.withWarnings(warnings), name, document.pageIndex(index));
  }

  private List<String> fileWarnings(int index) {
    return index == chosen.getFirst() ? document.warnings() : List.of();
  }

  /** A page's failure and warnings, as messages that name the page if the file has several. */
  public List<String> problems(OcrPage page) {
    String place = pageCount() > 1 ? "page " + (page.pageIndex().orElse(0) + 1) + ": " : "";
    return Stream.concat(page.warnings().stream(), page.failure().stream())
        .map(problem -> document.warnings().contains(problem) ? problem : place + problem)
        .toList();
  }

  /**
   * The chosen pages, each {@linkplain #read read} when the stream gets to it, never in parallel.
   */
  public Stream<OcrPage> pages() {
    return pages(() -> {});
  }

  Stream<OcrPage> pages(Runnable afterLast) {
    return StreamSupport.stream(
        new Spliterators.AbstractSpliterator<>(
            Long.MAX_VALUE, Spliterator.ORDERED | Spliterator.NONNULL) {
          private int done;

          @Override
          public boolean tryAdvance(Consumer<? super OcrPage> action) {
            if (done == chosen.size()) {
              return false;
            }
            OcrPage page = read(chosen.get(done++));
            if (done == chosen.size()) {
              afterLast.run();
            }
            progress.pageDone(page, done, chosen.size());
            action.accept(page);
            return true;
          }

          @Override
          public @Nullable Spliterator<OcrPage> trySplit() {
            return null;
          }
        },
        false);
  }

  /** The chosen pages, or else the first one's failure. */
  List<OcrPage> readAll() {
    List<OcrPage> pages = new ArrayList<>();
    for (int index : chosen) {
      pages.add(onPage(index, () -> readOrThrow(index)));
      progress.pageDone(pages.getLast(), pages.size(), chosen.size());
    }
    return List.copyOf(pages);
  }

  private <T> T onPage(int index, Supplier<T> work) {
    try {
      return work.get();
    } catch (OarlockException e) {
      throw pageCount() > 1 ? e.at("page " + (index + 1)) : e;
    }
  }

  /**
   * A page as the file shows it, from 0. A PDF's is drawn at {@code pdf_dpi}.
   *
   * @throws BadInputException if it is damaged
   * @throws LimitExceededException if it is too large or takes too long
   */
  public BufferedImage picture(int index) {
    return pipeline.pageTurns().take(() -> document.decode(index).picture().toImage());
  }

  /**
   * The picture that a page's boxes refer to: as {@link #picture(int)}, but turned or flattened if
   * the page was.
   */
  public BufferedImage picture(OcrPage page) {
    int index = page.pageIndex().orElse(0);
    Supplier<BufferedImage> drawing =
        () -> page.reading().upright(document.decode(index).picture()).toImage();
    return page.unwarped().orElseGet(() -> pipeline.pageTurns().take(drawing));
  }

  /**
   * Begins a searchable PDF of this file, which must stay open until that is written.
   *
   * @throws BadInputException if the file cannot be opened again
   */
  public SearchablePdfWriter searchablePdf() {
    return new SearchablePdfWriter(pipeline, document);
  }

  @Override
  public void close() {
    document.close();
  }
}
