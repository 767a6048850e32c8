package dev.oarlock.server.internal.paddlex;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.LimitExceededException;
import dev.oarlock.core.OarlockException;
import dev.oarlock.server.internal.http.Exchange;
import dev.oarlock.server.internal.paddlex.OpenFile.Page;
import dev.oarlock.vision.shared.Deadline;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Goes through a request's pages, with a turn for each, so that a long file holds up no other. */
final class Reading {
  /** Takes a page and what was made of it, on the request's thread. */
  interface Sink<T> {
    void accept(Page page, T made) throws IOException;
  }

  private record Made<T>(Page page, T value) {}

  private final Exchange exchange;
  private final OpenFile file;
  private final int count;

  Reading(Exchange exchange, OpenFile file, int maxPages) {
    this.exchange = exchange;
    this.file = file;
    count = Math.min(maxPages, file.chosenPages.size());
  }

  /** A turn for work that is no page's, and so has no limit of its own. */
  static <T> T ofWholeFile(Exchange exchange, Duration limit, Supplier<T> work) {
    return exchange.inTurn(() -> Deadline.within(limit, work::get));
  }

  /**
   * Pages that fail are held back until one does not, so that the status can still say that all
   * have.
   *
   * @param making is part of the page's turn
   */
  <T> void forEach(Function<Page, T> making, Sink<T> sink) throws IOException {
    List<Made<T>> held = new ArrayList<>();
    boolean hasGoodPage = false;
    for (int done = 0; done < count; done++) {
      held.add(
          exchange.inTurn(
              () -> {
                Page page = file.next();
                return new Made<>(page, making.apply(page));
              }));
      hasGoodPage |= !held.getLast().page.hasFailed();
      while (hasGoodPage && !held.isEmpty()) {
        Made<T> made = held.removeFirst();
        sink.accept(made.page, made.value);
      }
    }
    if (!hasGoodPage) {
      throw failure(held.getFirst().page, "");
    }
  }

  static OarlockException failure(Page page, String advice) {
    String reason = page.problems().getLast() + advice;
    return page.text().isPastLimit()
        ? new LimitExceededException(reason)
        : new BadInputException(reason);
  }

  /** The chosen pages that lie past the limit, as the field {@code pages} takes them. */
  Optional<String> pagesLeftOut() {
    List<Integer> left = file.chosenPages.subList(count, file.chosenPages.size());
    List<String> ranges = new ArrayList<>();
    int first = 0;
    for (int at = 0; at < left.size(); at++) {
      if (at + 1 == left.size() || left.get(at + 1) > left.get(at) + 1) {
        ranges.add((first < at ? (left.get(first) + 1) + "-" : "") + (left.get(at) + 1));
        first = at + 1;
      }
    }
    return Optional.of(String.join(",", ranges)).filter(text -> !text.isEmpty());
  }

  /** The same, in words. */
  Optional<String> cut() {
    return pagesLeftOut()
        .map(
            pages ->
                "pages %s of %s were left out, past the limit of %s for a request (--max-pages); ask for them with pages=%1$s"
                    .formatted(pages, file.pageCount, count));
  }
}
