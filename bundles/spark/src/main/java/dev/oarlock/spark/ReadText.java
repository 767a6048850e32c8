package dev.oarlock.spark;

import dev.oarlock.core.Engine;
import dev.oarlock.ocr.Ocr;
import dev.oarlock.ocr.OcrDocument;
import dev.oarlock.ocr.OcrOptions;
import dev.oarlock.ocr.OcrPage;
import dev.oarlock.ocr.TextLine;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Reads the text of a column of pictures or PDFs. Each row gets a struct of {@code text}, {@code
 * pages} and {@code error}; models that cannot be loaded fail the query instead.
 */
public final class ReadText implements UDF1<Object, Row> {
  /** The type of its rows: {@code text}, {@code pages} and {@code error}. */
  public static final StructType RESULT =
      StructType.fromDDL(
          "text string, pages array<struct<width: int, height: int, angle: int,"
              + " lines: array<struct<text: string, score: double, box: array<array<int>>>>>>, error string");

  private static final long serialVersionUID = 1;

  private final OcrOptions options;

  /** To register for SQL. A model may also be a name from {@code --archives} or {@code --files}. */
  public ReadText(OcrOptions options) {
    this.options = options;
  }

  /** With the default models, for PySpark's {@code registerJavaFunction}. */
  public ReadText() {
    this(OcrOptions.defaults());
  }

  /** Of a binary column, such as the {@code content} that the {@code binaryFile} source gives. */
  public static Column of(Column content, OcrOptions options) {
    return functions.udf(new ReadText(options), RESULT).withName("oarlock_ocr").apply(content);
  }

  @Override
  public Row call(@Nullable Object cell) {
    Ocr ocr = PerExecutor.get(options, this::open);
    return DocumentRows.read(cell, content -> read(ocr, content));
  }

  private Ocr open(Engine engine) {
    return Ocr.open(
        engine, PerExecutor.withShippedFiles(options, options.asMap(), OcrOptions::with));
  }

  private static Row read(Ocr ocr, byte[] content) {
    try (OcrDocument document = ocr.document(content, null)) {
      List<OcrPage> pages = document.pages().toList();
      return DocumentRows.ofPages(
          pages, document::problems, page -> page.failure().isPresent(), ReadText::row);
    }
  }

  private static Row row(List<OcrPage> pages, @Nullable String error) {
    String text = pages.stream().map(OcrPage::text).collect(Collectors.joining("\f"));
    return RowFactory.create(text, pages.stream().map(ReadText::page).toArray(Row[]::new), error);
  }

  private static Row page(OcrPage page) {
    Row[] lines = page.lines().stream().map(ReadText::line).toArray(Row[]::new);
    return RowFactory.create(page.width(), page.height(), page.angle(), lines);
  }

  private static Row line(TextLine line) {
    int[][] box = line.box().stream().map(at -> new int[] {at.x(), at.y()}).toArray(int[][]::new);
    return RowFactory.create(line.text(), line.score(), box);
  }
}
