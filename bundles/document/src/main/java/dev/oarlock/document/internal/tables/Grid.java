package dev.oarlock.document.internal.tables;

import dev.oarlock.document.internal.sheet.Rect;
import dev.oarlock.document.internal.sheet.Runs;
import dev.oarlock.document.internal.sheet.Script;
import dev.oarlock.document.internal.sheet.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A table on the sheet.
 *
 * @param slots row by row; each place lies in exactly one
 */
public record Grid(Rect rect, int rows, int columns, int headerRows, List<Slot> slots) {
  /** A page of the smallest print has a tenth as many. More are graph paper. */
  static final int MOST_PLACES = 100_000;

  /** A cell, from its first row and column up to those after its last. */
  public record Slot(int row, int column, int rowEnd, int columnEnd, Rect rect, List<Span> spans) {
    boolean isFilled() {
      return !spans.isEmpty();
    }
  }

  /**
   * Of at least one cell. Rows and columns in which none begins are dropped, a cell that overlaps
   * an earlier one gives its text to that, and places that none takes become empty cells.
   */
  public static Grid of(Rect rect, int headerRows, List<Slot> given) {
    int[] rows = given.stream().mapToInt(Slot::row).distinct().sorted().toArray();
    int[] columns = given.stream().mapToInt(Slot::column).distinct().sorted().toArray();
    Slot[][] places = new Slot[rows.length][columns.length];
    for (Slot slot : given) {
      put(
          places,
          new Slot(
              rank(rows, slot.row),
              rank(columns, slot.column),
              rank(rows, slot.rowEnd),
              rank(columns, slot.columnEnd),
              slot.rect,
              new ArrayList<>(slot.spans)));
    }
    Map<Integer, Rect> inRow = extents(given, Slot::row);
    Map<Integer, Rect> inColumn = extents(given, Slot::column);
    List<Slot> slots = new ArrayList<>();
    for (int row = 0; row < rows.length; row++) {
      for (int column = 0; column < columns.length; column++) {
        Slot slot = places[row][column];
        if (slot == null) {
          Rect across = inColumn.getOrDefault(columns[column], rect);
          Rect down = inRow.getOrDefault(rows[row], rect);
          Rect place = new Rect(across.left(), down.top(), across.right(), down.bottom());
          slots.add(new Slot(row, column, row + 1, column + 1, place, List.of()));
        } else if (slot.row == row && slot.column == column) {
          slots.add(slot);
        }
      }
    }
    return new Grid(rect, rows.length, columns.length, rank(rows, headerRows), slots);
  }

  /** How many of the sorted values are less. */
  private static int rank(int[] values, int value) {
    int at = Arrays.binarySearch(values, value);
    return at < 0 ? -at - 1 : at;
  }

  private static void put(Slot[][] places, Slot slot) {
    for (int row = slot.row; row < slot.rowEnd; row++) {
      for (int column = slot.column; column < slot.columnEnd; column++) {
        if (places[row][column] != null) {
          places[row][column].spans.addAll(slot.spans);
          return;
        }
      }
    }
    for (int row = slot.row; row < slot.rowEnd; row++) {
      Arrays.fill(places[row], slot.column, slot.columnEnd, slot);
    }
  }

  private static Map<Integer, Rect> extents(List<Slot> slots, Function<Slot, Integer> line) {
    return slots.stream()
        .collect(Collectors.toMap(line, Slot::rect, (a, b) -> a.area() < b.area() ? a : b));
  }

  public List<Span> spans() {
    return slots.stream().flatMap(slot -> slot.spans.stream()).toList();
  }

  /** The share of its cells that have text. */
  public double filledShare() {
    return Runs.share(slots, Slot::isFilled);
  }

  /** With a header of its first row, and those that the merged cells above subdivide into. */
  Grid withUsualHeader() {
    int header = 1;
    for (Slot slot : slots) {
      int across = slot.columnEnd - slot.column;
      if (slot.row < header) {
        boolean subdivides = across > 1 && across < columns && !holdsValues(slot.rowEnd);
        header = Math.max(header, slot.rowEnd + (subdivides ? 1 : 0));
      }
    }
    return new Grid(rect, rows, columns, header < rows && header <= 4 ? header : 1, slots);
  }

  /** Whether a row has a label and figures that are no years. */
  private boolean holdsValues(int row) {
    List<Slot> filled = slots.stream().filter(slot -> slot.row == row && slot.isFilled()).toList();
    return !filled.isEmpty()
        && filled.getFirst().column == 0
        && Runs.share(filled, slot -> isValue(slot.spans.getFirst().text())) >= 0.5;
  }

  private static boolean isValue(String text) {
    return Script.isFigure(text) && !text.matches(".*(19|20)\\d\\d");
  }
}
