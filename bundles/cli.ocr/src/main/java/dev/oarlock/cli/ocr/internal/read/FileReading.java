package dev.oarlock.cli.ocr.internal.read;

import dev.oarlock.cli.Table;
import dev.oarlock.cli.ocr.FileBatch;
import dev.oarlock.core.OarlockException;
import dev.oarlock.ocr.Ocr;
import dev.oarlock.ocr.OcrDocument;
import dev.oarlock.ocr.OcrPage;
import dev.oarlock.ocr.OcrWriter;
import dev.oarlock.ocr.OutputFormat;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What {@code ocr} does to each file. */
record FileReading(
    Ocr ocr,
    FileBatch batch,
    Optional<ResultFiles> results,
    OutputFormat printed,
    LongAdder pagesRead)
    implements FileBatch.Work {

  @Override
  public void apply(Path file, FileBatch.Report report) {
    try (OcrDocument document = ocr.document(file)) {
      try {
        results.ifPresentOrElse(
            files ->
                files.write(file, document, report, each -> read(file, document, report, each)),
            () -> read(file, document, report, _ -> {}));
      } catch (OarlockException e) {
        throw e.at(file.toString());
      }
    }
  }

  private void read(
      Path file, OcrDocument document, FileBatch.Report report, Consumer<OcrPage> store) {
    int count = document.chosenPages().size();
    StringBuilder unprinted = new StringBuilder();
    try (OcrWriter writer = printed.writer(unprinted, file.toString())) {
      for (int index : document.chosenPages()) {
        OcrPage page = document.read(index);
        document.problems(page).forEach(problem -> report.problem(file + ": " + problem));
        store.accept(page);
        if (page.failure().isPresent()) {
          report.page(List.of(), count);
        } else if (printed == OutputFormat.TEXT) {
          report.page(text(batch.heading(file, index, document.pageCount()), page), count);
        } else {
          writer.write(page);
          report.page(drained(unprinted), count);
        }
        pagesRead.increment();
      }
    }
    report.lines(drained(unprinted));
  }

  private static List<String> text(List<String> heading, OcrPage page) {
    return Stream.concat(heading.stream(), page.text().lines().map(Table::printable)).toList();
  }

  private static List<String> drained(StringBuilder text) {
    List<String> lines = text.toString().lines().toList();
    text.setLength(0);
    return lines;
  }
}
