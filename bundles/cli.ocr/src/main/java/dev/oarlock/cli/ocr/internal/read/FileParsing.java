package dev.oarlock.cli.ocr.internal.read;

import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.ocr.FileBatch;
import dev.oarlock.cli.ocr.ResultFolder;
import dev.oarlock.core.OarlockException;
import dev.oarlock.document.Body;
import dev.oarlock.document.DocumentParser;
import dev.oarlock.document.Markdown;
import dev.oarlock.document.OpenDocument;
import dev.oarlock.document.ParsedPage;
import dev.oarlock.document.tree.Block;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What the command does to each file.
 *
 * @param several whether there are other files, from whose Markdown a comment parts this one's
 * @param pages counts them
 */
record FileParsing(
    DocumentParser parser,
    Optional<ResultFolder> folder,
    boolean several,
    Invocation call,
    LongAdder pages)
    implements FileBatch.Work {
  @Override
  public void apply(Path file, FileBatch.Report report) {
    try (OpenDocument document = parser.document(file)) {
      try {
        parse(file, document, report);
      } catch (OarlockException e) {
        throw e.at(file.toString());
      }
    }
  }

  private void parse(Path file, OpenDocument document, FileBatch.Report report) {
    Optional<ParsedFiles> files =
        folder.map(where -> new ParsedFiles(where, file, document, report));
    boolean json = call.has("--json");
    Body body = new Body();
    List<String> separator = new ArrayList<>();
    if (several && !json) {
      report.lines(List.of(Comments.of(file.toString()), ""));
    }
    Function<List<Block>, List<String>> finish =
        blocks -> {
          String markdown =
              files.map(some -> some.markdown(blocks)).orElseGet(() -> Markdown.of(blocks));
          if (json || markdown.isEmpty()) {
            return List.of();
          }
          List<String> lines = Stream.concat(separator.stream(), markdown.lines()).toList();
          separator.clear();
          separator.add("");
          return lines;
        };
    for (ParsedPage page : (Iterable<ParsedPage>) document.pages()::iterator) {
      document.problems(page).forEach(problem -> report.problem(file + ": " + problem));
      files.ifPresent(some -> some.add(page, json, call.has("--draw")));
      List<String> lines = finish.apply(body.add(page.blocks()));
      report.page(
          json && page.failure().isEmpty() ? List.of(page.toJson()) : lines,
          document.chosenPages().size());
      pages.increment();
    }
    report.lines(finish.apply(body.finish()));
    report.lines(several ? separator : List.of());
    files.ifPresent(ParsedFiles::finish);
  }
}
