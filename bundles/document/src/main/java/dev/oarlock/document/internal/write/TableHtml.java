package dev.oarlock.document.internal.write;

import dev.oarlock.document.tree.Table;
import java.util.stream.Collectors;

/** A table as HTML. */
public final class TableHtml {
  private TableHtml() {}

  public static String forReaders(Table table) {
    return "<table>\n"
        + rows(table, 0, table.headerRows(), "th", "\n")
        + rows(table, table.headerRows(), table.rows(), "td", "\n")
        + "</table>";
  }

  /** As PaddleX's {@code pred_html}. */
  static String forPaddleX(Table table) {
    String head = rows(table, 0, table.headerRows(), "td", "");
    String body = "<tbody>" + rows(table, table.headerRows(), table.rows(), "td", "") + "</tbody>";
    String parts = head.isEmpty() ? body : "<thead>" + head + "</thead>" + body;
    return "<html><body><table>" + parts + "</table></body></html>";
  }

  private static String rows(Table table, int from, int to, String tag, String end) {
    return table.cellsByRow().subList(from, to).stream()
        .map(
            row ->
                row.stream()
                    .map(cell -> cell(cell, tag))
                    .collect(Collectors.joining("", "<tr>", "</tr>" + end)))
        .collect(Collectors.joining());
  }

  private static String cell(Table.Cell cell, String tag) {
    String text =
        Escaping.printable(cell.text())
            .replace("&", "&amp;")
            .replace("<", "&lt;")
            .replace(">", "&gt;");
    String spans = span("colspan", cell.columnSpan()) + span("rowspan", cell.rowSpan());
    return "<" + tag + spans + ">" + text + "</" + tag + ">";
  }

  private static String span(String name, int count) {
    return count > 1 ? " " + name + "=\"" + count + "\"" : "";
  }
}
