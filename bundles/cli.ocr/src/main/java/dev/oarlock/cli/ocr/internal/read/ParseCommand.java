package dev.oarlock.cli.ocr.internal.read;

import dev.oarlock.cli.Command;
import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Options;
import dev.oarlock.cli.UsageException;
import dev.oarlock.cli.ocr.FileBatch;
import dev.oarlock.cli.ocr.ParseFlags;
import dev.oarlock.cli.ocr.ResultFolder;
import dev.oarlock.core.Settings;
import dev.oarlock.document.DocumentParser;
import dev.oarlock.document.ParseOptions;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import org.osgi.service.component.annotations.Component;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** Prints files as Markdown. */
@Component(service = Command.class)
public final class ParseCommand extends Command {
  public ParseCommand() {
    super("parse", "Turn pictures and PDFs into Markdown, with headings, lists and tables.");
  }

  @Override
  public void describe(CommandSpec spec) {
    FileBatch.describe(spec, 0);
    Options.of(spec)
        .value(
            "--output", "DIR", "Also write STEM.md there, with the figures, and each table as CSV.")
        .flag("--draw", "With --output: a picture of each page with its blocks in order.");
    ParseFlags.describe(spec);
    ReadingFlags.describe(spec);
  }

  @Override
  public Settings settings(Settings chosen, ParseResult arguments) {
    return ReadingFlags.settings(chosen, arguments);
  }

  @Override
  public void run(Invocation call) throws InterruptedException {
    if (call.has("--draw") && !call.has("--output")) {
      throw new UsageException("--draw needs --output DIR");
    }
    ParseOptions options =
        ParseFlags.read(call.arguments())
            .withOcr(ocr -> ReadingFlags.sparing(ocr, call.engine().settings()));
    FileBatch batch = new FileBatch(call);
    Optional<ResultFolder> folder =
        call.path("--output").map(path -> new ResultFolder(path, batch.files()));
    try (DocumentParser parser = DocumentParser.open(call.engine(), options, call.hub())) {
      FileParsing parsing =
          new FileParsing(parser, folder, batch.files().size() > 1, call, new LongAdder());
      batch.run(parsing);
      if (call.has("--profile")) {
        ReadingFlags.profile(parser.times(), parsing.pages().sum()).print(call.err());
      }
    }
  }
}
