package dev.oarlock.document.internal.compose;

import dev.oarlock.document.internal.page.Draft;
import dev.oarlock.document.internal.page.Illustration;
import dev.oarlock.document.internal.sheet.Marker;
import dev.oarlock.document.internal.sheet.Rect;
import dev.oarlock.document.internal.sheet.Span;
import dev.oarlock.document.internal.sheet.Spans;
import dev.oarlock.document.internal.sheet.Vocabulary;
import dev.oarlock.document.internal.tables.Grid;
import dev.oarlock.document.tree.Block;
import dev.oarlock.document.tree.Box;
import dev.oarlock.document.tree.Figure;
import dev.oarlock.document.tree.Heading;
import dev.oarlock.document.tree.ItemList;
import dev.oarlock.document.tree.Origin;
import dev.oarlock.document.tree.Paragraph;
import dev.oarlock.document.tree.Table;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Turns columns into blocks, and carries what is unfinished from one column to the next. */
final class Flow {
  private final Vocabulary vocabulary;
  private final Headings headings = new Headings();
  private final Continuation continuation = new Continuation();
  private final Nesting nesting = new Nesting();

  /** Whether the last running text was an item's. */
  private boolean inList;

  /** Whether nothing of the text's course has come yet in this column. */
  private boolean afterBreak;

  Flow(Vocabulary vocabulary) {
    this.vocabulary = vocabulary;
  }

  /** Nothing that follows continues what came before. */
  void interrupt() {
    continuation.end();
    inList = false;
  }

  List<Block> blocks(Draft page, List<Column> columns, double em) {
    Style style = Style.of(columns.stream().map(Column::lines).toList(), em);
    IdentityHashMap<Column.Part, List<Passage>> passages = new IdentityHashMap<>();
    Map<Passage, Kinds.Kind> kinds = new LinkedHashMap<>();
    for (Column column : columns) {
      List<Passage> all = new ArrayList<>();
      for (Column.Part part : column.parts()) {
        if (part instanceof Column.Text(List<Span> lines)) {
          passages.put(
              part, new Passages(lines, Rect.around(column.lines(), Span::rect), style).all());
          all.addAll(passages.get(part));
        }
      }
      Iterator<Kinds.Kind> kind = new Kinds(page, style).of(all).iterator();
      all.forEach(passage -> kinds.put(passage, kind.next()));
    }
    headings.meet(
        kinds.keySet().stream().filter(one -> kinds.get(one) == Kinds.Kind.HEADING).toList(),
        style);

    List<Block> blocks = new ArrayList<>();
    for (Column column : columns) {
      afterBreak = true;
      for (Column.Part part : column.parts()) {
        switch (part) {
          case Column.Tabular(Grid grid) -> blocks.add(table(page, grid));
          case Column.Pictured(Illustration figure) -> blocks.add(figure(page, figure));
          case Column.Text _ -> {
            for (Passage one : passages.getOrDefault(part, List.of())) {
              add(blocks, page, one, kinds.getOrDefault(one, Kinds.Kind.TEXT), style);
            }
          }
        }
      }
    }
    return blocks;
  }

  private void add(List<Block> blocks, Draft page, Passage passage, Kinds.Kind kind, Style style) {
    Origin origin = page.origin(passage.lines());
    String text = text(passage.lines());
    switch (kind) {
      case HEADING -> {
        interrupt();
        // Recognisers tend to drop the space after a heading's number.
        String spaced = text.replaceFirst("^[\\d.]+(?=\\p{Lu}\\p{Ll}{2})", "$0 ");
        blocks.add(new Heading(origin, headings.level(passage, text, style), spaced));
      }
      case CODE -> {
        interrupt();
        blocks.add(new Paragraph(origin, Paragraph.Kind.CODE, passage.verbatim(), false));
      }
      case CAPTION -> {
        continuation.passCaption(text);
        blocks.add(new Paragraph(origin, Paragraph.Kind.CAPTION, text, false));
      }
      case FOOTNOTE -> {
        continuation.pass();
        blocks.add(new Paragraph(origin, Paragraph.Kind.FOOTNOTE, text, false));
      }
      case ITEM -> addItem(blocks, passage, origin, text);
      case TEXT -> {
        boolean continues = continuation.takes(passage, afterBreak);
        inList &= continues;
        blocks.add(new Paragraph(origin, Paragraph.Kind.TEXT, text, continues));
      }
    }
    afterBreak &=
        kind == Kinds.Kind.CAPTION
            || kind == Kinds.Kind.FOOTNOTE
            || (kind == Kinds.Kind.TEXT && inList);
  }

  private void addItem(List<Block> blocks, Passage passage, Origin origin, String text) {
    continuation.takes(passage, false);
    boolean extend = inList && !afterBreak && blocks.getLast() instanceof ItemList;
    boolean continues = inList && afterBreak;
    if (!extend && !continues) {
      nesting.reset();
    }
    Marker marker = Marker.of(text).orElse(new Marker(Marker.Kind.BULLET, "", text));
    int depth = nesting.depth(passage.first(), marker, continues);
    ItemList list =
        new ItemList(
            origin,
            List.of(new ItemList.Item(origin, depth, marker.number(), marker.rest())),
            continues);
    if (extend && blocks.removeLast() instanceof ItemList start) {
      List<ItemList.Item> items =
          Stream.concat(start.items().stream(), list.items().stream()).toList();
      list = new ItemList(around(start.origin(), origin), items, start.continues());
    }
    blocks.add(list);
    inList = true;
  }

  private static Origin around(Origin one, Origin other) {
    Box a = one.box();
    Box b = other.box();
    return new Origin(
        one.page(),
        new Box(
            Math.min(a.left(), b.left()),
            Math.min(a.top(), b.top()),
            Math.max(a.right(), b.right()),
            Math.max(a.bottom(), b.bottom())),
        other.source() == Origin.Source.OCR ? other.source() : one.source());
  }

  private String text(List<Span> lines) {
    return vocabulary.join(lines.stream().map(Span::text).toList());
  }

  private Table table(Draft page, Grid grid) {
    boolean continues = continuation.takes(grid, page.levelling().page(), afterBreak);
    List<Table.Cell> cells = new ArrayList<>();
    for (Grid.Slot slot : grid.slots()) {
      Origin origin = page.origin(slot.rect(), slot.spans());
      int down = slot.rowEnd() - slot.row();
      int across = slot.columnEnd() - slot.column();
      String text = text(Spans.lines(slot.spans()));
      cells.add(new Table.Cell(origin, slot.row(), slot.column(), down, across, text));
    }
    afterBreak = false;
    return new Table(
        page.origin(grid.rect(), grid.spans()),
        grid.rows(),
        grid.columns(),
        grid.headerRows(),
        cells,
        continues);
  }

  private Figure figure(Draft page, Illustration figure) {
    if (figure.isFormula()) {
      interrupt();
    } else {
      continuation.pass();
    }

    return new Figure(
        page.origin(figure.rect(), figure.spans()), figure.isFormula(), figure.text());
  }
}
