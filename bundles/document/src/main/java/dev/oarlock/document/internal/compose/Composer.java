package dev.oarlock.document.internal.compose;

import dev.oarlock.document.internal.page.Draft;
import dev.oarlock.document.internal.page.Illustration;
import dev.oarlock.document.internal.sheet.Span;
import dev.oarlock.document.internal.sheet.Spans;
import dev.oarlock.document.internal.sheet.Vocabulary;
import dev.oarlock.document.tree.Block;
import dev.oarlock.document.tree.Marginal;
import dev.oarlock.document.tree.Origin;
import dev.oarlock.document.tree.Paragraph;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes the blocks of one document's pages, which come in order. */
public final class Composer {
  /** Left and right pages may have different headers. */
  private static final int PAGES_REMEMBERED = 2;

  private final Deque<Draft> earlier = new ArrayDeque<>();
  private final Vocabulary vocabulary = new Vocabulary();
  private final Flow flow = new Flow(vocabulary);

  /** In reading order, after the header and before the footer. */
  public List<Block> blocks(Draft page, Optional<Draft> next) {
    if (!earlier.isEmpty() && earlier.getLast().index() != page.index() - 1) {
      flow.interrupt();
    }
    List<Draft> neighbours = Stream.concat(earlier.stream(), next.stream()).toList();
    double em = Style.em(page, neighbours);
    Margins margins = new Margins(page, neighbours, em);
    List<Span> header = margins.of(true);
    List<Span> footer = margins.of(false);
    Set<Span> marginal =
        Stream.concat(header.stream(), footer.stream()).collect(Collectors.toSet());
    List<Span> content = page.spans().stream().filter(span -> !marginal.contains(span)).toList();
    vocabulary.learn(content);

    List<Block> blocks = new ArrayList<>(marginals(page, header, Marginal.Kind.HEADER));
    List<Illustration> above = margins.emblems(true);
    List<Illustration> below = margins.emblems(false);
    List<Illustration> figures =
        page.figures().stream()
            .filter(one -> !above.contains(one) && !below.contains(one))
            .toList();
    above.forEach(emblem -> blocks.add(marginal(page, emblem, Marginal.Kind.HEADER)));
    blocks.addAll(flow.blocks(page, Column.all(page, content, figures, em), em));
    below.forEach(emblem -> blocks.add(marginal(page, emblem, Marginal.Kind.FOOTER)));
    for (Span turned : page.turned()) {
      Origin origin = page.origin(List.of(turned));
      blocks.add(
          margins.isStamp(turned)
              ? new Marginal(origin, Marginal.Kind.ASIDE, turned.text())
              : new Paragraph(origin, Paragraph.Kind.CAPTION, turned.text(), false));
    }
    blocks.addAll(marginals(page, footer, Marginal.Kind.FOOTER));
    earlier.add(page);
    if (earlier.size() > PAGES_REMEMBERED) {
      earlier.remove();
    }
    return blocks;
  }

  private static List<Marginal> marginals(Draft page, List<Span> spans, Marginal.Kind kind) {
    return Spans.rows(spans).stream()
        .flatMap(List::stream)
        .map(
            span ->
                new Marginal(
                    page.origin(List.of(span)),
                    Margins.isPageNumber(span.text()) ? Marginal.Kind.PAGE_NUMBER : kind,
                    span.text()))
        .toList();
  }

  private static Marginal marginal(Draft page, Illustration emblem, Marginal.Kind kind) {
    return new Marginal(page.origin(emblem.rect(), emblem.spans()), kind, emblem.text());
  }
}
