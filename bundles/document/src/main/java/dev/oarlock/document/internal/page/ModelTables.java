package dev.oarlock.document.internal.page;

import dev.oarlock.document.internal.models.Models;
import dev.oarlock.document.internal.sheet.Levelling;
import dev.oarlock.document.internal.sheet.Rect;
import dev.oarlock.document.internal.sheet.Span;
import dev.oarlock.document.internal.tables.Alignment;
import dev.oarlock.document.internal.tables.Grid;
import dev.oarlock.document.internal.tables.Phrases;
import dev.oarlock.vision.shared.Deadline;
import dev.oarlock.vision.shared.Picture;
import dev.oarlock.vision.structure.TableGrid;
import dev.oarlock.vision.structure.TableModel;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Has the table model read an area. What it cannot finish is reported, and read by geometry. */
record ModelTables(Models models, Sheet sheet, Supplier<Picture> picture, List<String> warnings) {
  /** Of at least one span. */
  Grid read(Rect area, List<Span> spans) {
    return models
        .table()
        .flatMap(model -> read(model, area, spans))
        .orElseGet(() -> new Alignment(spans, sheet.graphics()).anyGrid());
  }

  private Optional<Grid> read(TableModel model, Rect area, List<Span> spans) {
    Levelling levelling = sheet.levelling();
    List<Span> texts = spans.stream().flatMap(span -> Phrases.of(List.of(span)).stream()).toList();
    List<Rectangle2D> boxes = texts.stream().map(text -> levelling.onPage(text.rect())).toList();
    TableGrid read =
        Deadline.pausedFor(() -> model.read(picture.get(), levelling.onPage(area), boxes));
    if (!read.finished()) {
      warnings.add(
          "the table model cannot finish a table, so its cells were found by their alignment");
      return Optional.empty();
    }
    List<Grid.Slot> slots = new ArrayList<>();
    for (TableGrid.Cell cell : read.cells()) {
      List<Span> held = cell.texts().stream().map(texts::get).toList();
      int rowEnd = cell.row() + cell.rowSpan();
      int columnEnd = cell.column() + cell.columnSpan();
      Rect place = levelling.onSheet(cell.box());
      slots.add(new Grid.Slot(cell.row(), cell.column(), rowEnd, columnEnd, place, held));
    }
    return Optional.of(Grid.of(area, read.headerRows(), slots));
  }
}
