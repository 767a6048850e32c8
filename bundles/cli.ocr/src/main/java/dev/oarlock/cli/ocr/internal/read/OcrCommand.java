package dev.oarlock.cli.ocr.internal.read;

import dev.oarlock.cli.Command;
import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.ocr.FileBatch;
import dev.oarlock.cli.ocr.OcrFlags;
import dev.oarlock.core.Settings;
import dev.oarlock.ocr.Ocr;
import dev.oarlock.ocr.OcrOptions;
import dev.oarlock.ocr.OutputFormat;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import org.osgi.service.component.annotations.Component;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** Reads the text of files. */
@Component(service = Command.class)
public final class OcrCommand extends Command {
  public OcrCommand() {
    super("ocr", "Read the text of pictures and PDFs.");
  }

  @Override
  public void describe(CommandSpec spec) {
    FileBatch.describe(spec, 0);
    FormatFlag.describe(spec);
    ResultFiles.describe(spec);
    ReadingFlags.describe(spec);
  }

  @Override
  public Settings settings(Settings chosen, ParseResult arguments) {
    return ReadingFlags.settings(chosen, arguments);
  }

  @Override
  public void run(Invocation call) throws InterruptedException {
    OcrOptions options =
        ReadingFlags.sparing(OcrFlags.read(call.arguments()), call.engine().settings());
    FileBatch batch = new FileBatch(call);
    OutputFormat printed = FormatFlag.printed(call, batch.files().size());
    Optional<ResultFiles> results = ResultFiles.of(call, batch.files());
    try (Ocr ocr = Ocr.openInBackground(call.engine(), options, call.hub())) {
      FileReading reading = new FileReading(ocr, batch, results, printed, new LongAdder());
      try {
        batch.run(reading, ocr::awaitModels);
      } finally {
        results.flatMap(ResultFiles::crops).ifPresent(Crops::writeList);
      }
      if (call.has("--profile")) {
        ReadingFlags.profile(ocr.times(), reading.pagesRead().sum()).print(call.err());
      }
    }
  }
}
