package dev.oarlock.document.internal.tables;

import dev.oarlock.document.internal.sheet.Rect;
import dev.oarlock.document.internal.sheet.Span;
import dev.oarlock.document.internal.sheet.Spans;
import dev.oarlock.document.internal.sheet.Word;
import dev.oarlock.vision.content.Tag;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The tables that a tagged PDF declares. */
public final class TaggedTables {
  private TaggedTables() {}

  public static List<Grid> in(List<Span> spans) {
    Map<Integer, Map<Tag.Cell, List<Span>>> tables = new TreeMap<>();
    for (Span span : spans) {
      for (Span part : span.cut((a, b) -> !cell(a).equals(cell(b)))) {
        cell(part.words().getFirst())
            .ifPresent(
                cell ->
                    tables
                        .computeIfAbsent(cell.table(), _ -> new LinkedHashMap<>())
                        .computeIfAbsent(cell, _ -> new ArrayList<>())
                        .add(part));
      }
    }
    return tables.values().stream()
        .map(TaggedTables::grid)
        .filter(grid -> isSound(grid, spans))
        .toList();
  }

  private static Optional<Tag.Cell> cell(Word word) {
    return word.type().tag().flatMap(Tag::cell);
  }

  private static Grid grid(Map<Tag.Cell, List<Span>> cells) {
    List<Grid.Slot> slots = new ArrayList<>();
    cells.forEach(
        (cell, spans) -> {
          int rowEnd = cell.row() + cell.rowSpan();
          int columnEnd = cell.column() + cell.columnSpan();
          Rect place = Rect.around(spans, Span::rect);
          slots.add(new Grid.Slot(cell.row(), cell.column(), rowEnd, columnEnd, place, spans));
        });
    int body =
        cells.keySet().stream()
            .filter(cell -> !cell.heads())
            .mapToInt(Tag.Cell::row)
            .min()
            .orElse(0);
    Grid grid = Grid.of(Rect.around(slots, Grid.Slot::rect), body, slots);
    return grid.headerRows() > 0 ? grid : grid.withUsualHeader();
  }

  /** A table that only lays out a page has one row or column, or other text among its cells. */
  private static boolean isSound(Grid grid, List<Span> page) {
    return grid.rows() > 1
        && grid.columns() > 1
        && words(Spans.inside(page, grid.rect())) == words(grid.spans());
  }

  private static int words(List<Span> spans) {
    return spans.stream().mapToInt(span -> span.words().size()).sum();
  }
}
