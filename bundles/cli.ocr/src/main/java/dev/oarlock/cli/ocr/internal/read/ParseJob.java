package dev.oarlock.cli.ocr.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Job;
import dev.oarlock.cli.Options;
import dev.oarlock.cli.ocr.FileBatch;
import dev.oarlock.cli.ocr.OcrFlags;
import dev.oarlock.cli.ocr.ParseFlags;
import dev.oarlock.cli.ocr.ResultFolder;
import dev.oarlock.core.BadInputException;
import dev.oarlock.document.DocumentParser;
import dev.oarlock.document.OpenDocument;
import dev.oarlock.document.ParsedDocument;
import dev.oarlock.document.ParsedPage;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.osgi.service.component.annotations.Component;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code oarlock worker ... parse}: an input's Markdown, or one JSON line for each page. */
@Component
public final class ParseJob implements Job {
  private static final String JSON = "--json";

  @Override
  public String name() {
    return "parse";
  }

  @Override
  public String summary() {
    return "Turn pictures and PDFs into Markdown.";
  }

  @Override
  public void describe(CommandSpec spec) {
    Options.of(spec).flag(JSON, "Write a JSON line for each page instead.");
    ParseFlags.describe(spec);
    OcrFlags.describe(spec);
  }

  @Override
  public String resultSuffix() {
    return ".md";
  }

  @Override
  public String resultSuffix(ParseResult arguments) {
    return arguments.hasMatchedOption(JSON) ? ".json" : resultSuffix();
  }

  @Override
  public Runner open(Invocation call) {
    FileBatch.prepareProcess();
    return new Parsing(
        DocumentParser.open(call.engine(), ParseFlags.read(call.arguments()), call.hub()), call);
  }

  private record Parsing(DocumentParser parser, Invocation call) implements Runner {
    /** The input fails only if all of its pages do. */
    @Override
    public void apply(Input input, OutputStream result) throws IOException {
      try (OpenDocument document = parser.document(input.bytes(), input.name())) {
        List<ParsedPage> pages = document.pages().toList();
        if (pages.stream().allMatch(page -> page.failure().isPresent())) {
          throw new BadInputException(document.problems(pages.getFirst()).getLast());
        }
        List<String> problems =
            pages.stream().flatMap(page -> document.problems(page).stream()).toList();
        problems.forEach(problem -> call.warn(input.name() + ": " + problem));
        if (call.has(JSON)) {
          for (ParsedPage page : pages) {
            ResultFolder.line(page.toJson()).writeTo(result);
          }
        } else {
          result.write(markdown(pages, problems).getBytes(UTF_8));
        }
      }
    }

    /** A worker's log is far from its results, so each says itself what it lacks. */
    private static String markdown(List<ParsedPage> pages, List<String> problems) {
      StringBuilder markdown = new StringBuilder(new ParsedDocument(pages).markdown());
      problems.forEach(problem -> markdown.append('\n').append(Comments.of(problem)).append('\n'));
      return markdown.toString();
    }

    @Override
    public void close() {
      parser.close();
    }
  }
}
