package dev.oarlock.spark;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.LimitExceededException;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.jspecify.annotations.Nullable;

/** From a binary cell to a row of two results and an error. Bad input fails its own row alone. */
final class DocumentRows {
  private DocumentRows() {}

  static Row read(@Nullable Object cell, Function<byte[], Row> reader) {
    if (!(cell instanceof byte[] content)) {
      return failed(cell == null ? "it is null" : "it is not binary");
    }
    try {
      return reader.apply(content);
    } catch (BadInputException | LimitExceededException e) {
      return failed(e.getMessage());
    }
  }

  /** There are results unless every page has failed. The row is given the problems, or null. */
  static <P> Row ofPages(
      List<P> pages,
      Function<P, List<String>> problems,
      Predicate<P> hasFailed,
      BiFunction<List<P>, @Nullable String, Row> row) {
    List<String> all = pages.stream().map(problems).flatMap(List::stream).toList();
    String error = all.isEmpty() ? null : String.join("; ", all);
    return pages.stream().allMatch(hasFailed) ? failed(error) : row.apply(pages, error);
  }

  private static Row failed(@Nullable String error) {
    return RowFactory.create(null, null, error);
  }
}
