package dev.oarlock.document.internal.page;

import dev.oarlock.document.internal.models.Models;
import dev.oarlock.document.internal.sheet.Graphics;
import dev.oarlock.document.internal.sheet.Rect;
import dev.oarlock.document.internal.sheet.Runs;
import dev.oarlock.document.internal.sheet.Script;
import dev.oarlock.document.internal.sheet.Span;
import dev.oarlock.document.internal.sheet.Spans;
import dev.oarlock.document.internal.sheet.Word;
import dev.oarlock.document.internal.tables.AlignedTables;
import dev.oarlock.document.internal.tables.BandedTables;
import dev.oarlock.document.internal.tables.Grid;
import dev.oarlock.document.internal.tables.Lattice;
import dev.oarlock.document.internal.tables.Phrases;
import dev.oarlock.document.internal.tables.TaggedTables;
import dev.oarlock.ocr.shared.Ordering;
import dev.oarlock.ocr.shared.ReadPage;
import dev.oarlock.vision.shared.Deadline;
import dev.oarlock.vision.shared.Picture;
import dev.oarlock.vision.structure.LayoutModel;
import dev.oarlock.vision.structure.Region;
import dev.oarlock.vision.structure.Role;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Takes a page's tables and figures off it, the surest first: what the PDF declares, what rules
 * box, what is drawn, what is aligned, and what only a model sees.
 */
public final class Drafting {
  /** The share of the page's height in which a header's parts may stand aligned. */
  private static final double MARGIN = 0.09;

  /** An aligned table with so few empty cells needs no second opinion. */
  private static final double FULL = 0.8;

  private final Sheet sheet;
  private final List<Region> regions;
  private final ModelTables modelTables;
  private final List<Grid> tables = new ArrayList<>();
  private final List<Illustration> figures = new ArrayList<>();
  private List<Span> spans;
  private List<Span> turned;

  private Drafting(Sheet sheet, List<Region> regions, ModelTables modelTables) {
    this.sheet = sheet;
    this.regions = regions;
    this.modelTables = modelTables;
    spans = sheet.spans();
    turned = sheet.turned();
  }

  public static Draft of(ReadPage page, int index, Models models) {
    AtomicReference<Picture> drawn = new AtomicReference<>();
    Supplier<Picture> picture =
        () -> drawn.updateAndGet(known -> known == null ? page.picture() : known);
    List<Region> regions =
        models
            .layout()
            .map(model -> models.timed("layout", () -> model.regions(picture.get())))
            .orElse(List.of());
    return models.timed(
        "tables and figures",
        () ->
            Deadline.within(
                page.timeLimit(),
                () -> {
                  Sheet sheet = Sheet.of(page);
                  ModelTables tables = new ModelTables(models, sheet, picture, new ArrayList<>());
                  return new Drafting(sheet, regions, tables).draft(index, models);
                }));
  }

  private Draft draft(int index, Models models) {
    if (models.takesPagesAsTables()) {
      takeAsTable(models.table().isPresent());
    } else if (models.findsTables()) {
      takeBoxedTables();
      takeFigures();
      takeAlignedTables();
      areas(Role.TABLE).forEach(this::takeSeenTable);
    } else {
      takeFigures();
    }
    Formulas.stacked(spans, sheet.em()).stream()
        .filter(this::isFree)
        .forEach(area -> take(area, true));
    return new Draft(
        index,
        sheet.levelling(),
        spans,
        turned,
        tables,
        figures,
        sheet.graphics().across(),
        regions,
        models.layout().filter(LayoutModel::ordersRegions).isPresent(),
        modelTables.warnings().stream().distinct().toList());
  }

  private void takeAsTable(boolean hasModel) {
    List<Span> all = Stream.concat(spans.stream(), turned.stream()).toList();
    if (!hasModel) {
      takeBoxedTables();
    }
    if (!all.isEmpty() && (tables.size() != 1 || !spans.isEmpty() || !turned.isEmpty())) {
      tables.clear();
      tables.add(modelTables.read(sheet.levelling().page(), all));
    }
    spans = List.of();
    turned = List.of();
  }

  private void takeBoxedTables() {
    TaggedTables.in(spans).forEach(this::take);
    for (Lattice lattice : Lattice.all(sheet.graphics(), sheet.em())) {
      lattice
          .grid(Stream.concat(spans.stream(), turned.stream()).toList(), sheet.graphics())
          .ifPresent(this::take);
    }
  }

  /** Unless another table has its place, or some of its words. */
  private void take(Grid table) {
    Set<Word> taken = Spans.words(table.spans());
    if (tables.stream()
        .filter(other -> other.rect().meets(table.rect()))
        .allMatch(
            other ->
                !overlap(other.rect(), table.rect())
                    && Collections.disjoint(Spans.words(other.spans()), taken))) {
      tables.add(table);
      spans = Spans.without(spans, word -> taken.contains(word.withSpace(false)));
      turned = Spans.without(turned, word -> taken.contains(word.withSpace(false)));
    }
  }

  private static boolean overlap(Rect one, Rect other) {
    return Math.max(one.shareIn(other), other.shareIn(one)) > 0.3;
  }

  private Stream<Rect> areas(Role role) {
    return regions.stream()
        .filter(region -> region.role() == role)
        .map(region -> sheet.levelling().onSheet(region.box()));
  }

  private boolean isFree(Rect area) {
    return Stream.concat(tables.stream().map(Grid::rect), figures.stream().map(Illustration::rect))
        .noneMatch(other -> overlap(other, area));
  }

  private void takeFigures() {
    List<Rect> taken = tables.stream().map(table -> table.rect().grown(sheet.em() / 2)).toList();
    Graphics free = sheet.graphics().where(part -> taken.stream().noneMatch(at -> at.holds(part)));
    List<Rect> areas = new ArrayList<>(Figures.drawn(free, spans, turned, sheet.em()));
    areas(Role.FIGURE)
        .filter(area -> area.area() < 0.8 * sheet.levelling().page().area())
        .filter(area -> isFree(area) && Figures.hasRoom(area, spans, free))
        .forEach(areas::add);
    Figures.merged(areas).forEach(area -> take(area, false));
    areas(Role.FORMULA)
        .filter(area -> isFree(area) && Formulas.mayBeOne(labels(spans, area)))
        .forEach(area -> take(area, true));
  }

  /** A caption or a title that lies on a picture is none of its labels. */
  private List<Span> labels(List<Span> among, Rect area) {
    boolean hasOwnText =
        sheet.spans().stream().anyMatch(span -> !span.isRecognized() && span.isProse());
    return among.stream()
        .filter(span -> area.holds(span.rect()) && !Script.beginsCaption(span.text()))
        .filter(
            span ->
                span.size() < 1.6 * sheet.em()
                    || span.text().length() < 4
                    || (span.isRecognized() && hasOwnText))
        .toList();
  }

  private void take(Rect area, boolean isFormula) {
    List<Span> labels =
        Stream.concat(labels(spans, area).stream(), labels(turned, area).stream()).toList();
    figures.add(
        new Illustration(
            labels.stream().map(Span::rect).reduce(area, Rect::with), isFormula, labels));
    Set<Span> taken = new HashSet<>(labels);
    spans = spans.stream().filter(span -> !taken.contains(span)).toList();
    turned = turned.stream().filter(span -> !taken.contains(span)).toList();
  }

  private void takeAlignedTables() {
    List<Ordering.Item> items =
        spans.stream().map(span -> sheet.levelling().item(span.rect(), 1, span.text())).toList();
    List<Grid> aligned =
        Ordering.columns(items).stream()
            .flatMap(
                column ->
                    AlignedTables.in(column.stream().map(spans::get).toList(), sheet.graphics())
                        .stream())
            .filter(table -> !isInMargin(table.rect()))
            .toList();
    List<Grid> banded = new ArrayList<>(BandedTables.in(spans, sheet.graphics(), sheet.em()));
    for (Grid other : aligned) {
      banded.removeIf(
          table -> overlap(other.rect(), table.rect()) && other.rect().shareIn(table.rect()) < 0.8);
    }
    Stream.concat(Runs.sorted(banded, table -> -table.rect().area()).stream(), aligned.stream())
        .filter(table -> !needsModel(table))
        .forEachOrdered(this::take);
  }

  private boolean isInMargin(Rect rect) {
    Rect page = sheet.levelling().page();
    return page.height() > 45 * sheet.em()
        && Math.min(rect.bottom() - page.top(), page.bottom() - rect.top())
            < MARGIN * page.height();
  }

  /** Whether geometry has found only a part of a table that the layout model sees, or is unsure. */
  private boolean needsModel(Grid table) {
    return areas(Role.TABLE)
        .filter(area -> table.rect().shareIn(area) > 0.9)
        .anyMatch(
            area ->
                table.rect().area() < 0.5 * area.area()
                    || (modelTables.models().table().isPresent()
                        && table.filledShare() < FULL
                        && table.spans().getFirst().isRecognized()));
  }

  private void takeSeenTable(Rect area) {
    List<Span> inside = labels(spans, area);
    if (isFree(area)
        && Spans.rows(inside).stream().filter(row -> Phrases.areCells(Phrases.of(row))).count()
            > 1) {
      take(modelTables.read(area, inside));
    }
  }
}
