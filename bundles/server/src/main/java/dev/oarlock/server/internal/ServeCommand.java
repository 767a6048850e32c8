package dev.oarlock.server.internal;

import dev.oarlock.cli.Command;
import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.ocr.FileBatch;
import dev.oarlock.cli.ocr.OcrFlags;
import dev.oarlock.cli.ocr.ParseFlags;
import dev.oarlock.core.Settings;
import java.io.IOException;
import org.osgi.service.component.annotations.Component;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** Answers Triton's and PaddleX's clients, until it is stopped. */
@Component(service = Command.class)
public final class ServeCommand extends Command {
  private static final int MOST_TRAINERS = 4;

  public ServeCommand() {
    super("serve", "Serve models and OCR over HTTP, with a web page to try them on.");
  }

  @Override
  public void describe(CommandSpec spec) {
    spec.usageMessage().abbreviateSynopsis(true).longOptionsMaxWidth(32).width(110);
    ServerOptions.describe(spec);
    OcrFlags.describe(spec);
    ParseFlags.describe(spec);
  }

  /** Several runs at once keep the processors busy while requests are read and written. */
  @Override
  public Settings settings(Settings chosen, ParseResult arguments) {
    return FileBatch.withTrainers(chosen, MOST_TRAINERS);
  }

  @Override
  public boolean isLongRunning() {
    return true;
  }

  @Override
  public void run(Invocation call) throws IOException, InterruptedException {
    // In a class of its own, since only the server's feature has Jetty.
    Serving.run(call, ServerOptions.read(call));
  }
}
