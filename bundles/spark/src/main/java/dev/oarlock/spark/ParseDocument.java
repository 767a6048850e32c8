package dev.oarlock.spark;

import dev.oarlock.core.Engine;
import dev.oarlock.document.DocumentParser;
import dev.oarlock.document.Markdown;
import dev.oarlock.document.OpenDocument;
import dev.oarlock.document.ParseOptions;
import dev.oarlock.document.ParsedDocument;
import dev.oarlock.document.ParsedPage;
import dev.oarlock.document.tree.Block;
import dev.oarlock.document.tree.Box;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Turns a column of pictures or PDFs into Markdown. Each row gets a struct of {@code markdown},
 * {@code blocks} and {@code error}; models that cannot be loaded fail the query instead.
 */
public final class ParseDocument implements UDF1<Object, Row> {
  /** The type of its rows: {@code markdown}, {@code blocks} and {@code error}. */
  public static final StructType RESULT =
      StructType.fromDDL(
          "markdown string, blocks array<struct<label: string, text: string, markdown: string,"
              + " page: int, box: array<int>>>, error string");

  private static final long serialVersionUID = 1;

  private final ParseOptions options;

  /** To register for SQL. A model may also be a name from {@code --archives} or {@code --files}. */
  public ParseDocument(ParseOptions options) {
    this.options = options;
  }

  /** With the default models, for PySpark's {@code registerJavaFunction}. */
  public ParseDocument() {
    this(ParseOptions.defaults());
  }

  /** Of a binary column, such as the {@code content} that the {@code binaryFile} source gives. */
  public static Column of(Column content, ParseOptions options) {
    return functions
        .udf(new ParseDocument(options), RESULT)
        .withName("oarlock_parse")
        .apply(content);
  }

  @Override
  public Row call(@Nullable Object cell) {
    DocumentParser parser = PerExecutor.get(options, this::open);
    return DocumentRows.read(cell, content -> read(parser, content));
  }

  private DocumentParser open(Engine engine) {
    return DocumentParser.open(
        engine, PerExecutor.withShippedFiles(options, options.asMap(), ParseOptions::with));
  }

  private static Row read(DocumentParser parser, byte[] content) {
    try (OpenDocument document = parser.document(content, null)) {
      List<ParsedPage> pages = document.pages().toList();
      return DocumentRows.ofPages(
          pages, document::problems, page -> page.failure().isPresent(), ParseDocument::row);
    }
  }

  private static Row row(List<ParsedPage> pages, @Nullable String error) {
    List<Block> body = new ParsedDocument(pages).body();
    return RowFactory.create(
        Markdown.of(body), body.stream().map(ParseDocument::block).toArray(Row[]::new), error);
  }

  private static Row block(Block block) {
    Box box = block.origin().box();
    return RowFactory.create(
        block.label(),
        block.text(),
        Markdown.of(List.of(block)),
        block.origin().page(),
        new int[] {box.left(), box.top(), box.right(), box.bottom()});
  }
}
