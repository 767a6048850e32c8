package dev.oarlock.vision.internal;

import dev.oarlock.cli.Command;
import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Options;
import dev.oarlock.cli.Table;
import dev.oarlock.core.Settings;
import dev.oarlock.vision.Classification;
import dev.oarlock.vision.Classifier;
import dev.oarlock.vision.shared.FileBatch;
import dev.oarlock.vision.shared.PageLimits;
import dev.oarlock.vision.shared.TextLines;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.osgi.service.component.annotations.Component;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** Classifies pictures. */
@Component
public final class PredictCommand implements Command {
  @Override
  public String name() {
    return "predict";
  }

  @Override
  public String summary() {
    return "Classify pictures.";
  }

  @Override
  public void describe(CommandSpec spec) {
    describeModel(spec);
    FileBatch.describe(spec, 1);
  }

  static void describeModel(CommandSpec spec) {
    spec.addPositional(Options.model())
        .addOption(
            Options.value(
                "--topk", "N", "How many classes to give; by default as inference.yml says."))
        .addOption(Options.value("--labels", "FILE", "The classes' names, one a line."))
        .addOption(Options.value("--max-pixels", "N", "Refuse larger pages."));
  }

  /** The engine closes the model, if an option is refused after it is loaded. */
  static Classifier open(Invocation call) {
    Classifier classifier = Classifier.open(call.engine(), call.model());
    if (call.has("--topk")) {
      classifier = classifier.withTop(call.count("--topk", 1_000_000));
    }
    if (call.has("--labels")) {
      classifier = classifier.withLabels(TextLines.read(Path.of(call.value("--labels"))));
    }
    if (call.has("--max-pixels")) {
      classifier = classifier.withMaxPixels(call.count("--max-pixels", PageLimits.MOST_PIXELS));
    }
    return classifier;
  }

  @Override
  public Settings settings(Settings chosen, ParseResult arguments) {
    return FileBatch.spread(chosen, arguments);
  }

  @Override
  public void run(Invocation call) throws IOException, InterruptedException {
    FileBatch batch = new FileBatch(call);
    boolean json = call.has("--json");
    try (Classifier classifier = open(call)) {
      batch.run(
          (file, report) -> {
            List<Classification> pages = classifier.classify(file);
            for (int page = 0; page < pages.size(); page++) {
              Classification result = pages.get(page);
              report.page(
                  json
                      ? List.of(result.toJson())
                      : text(batch.heading(file, page, pages.size()), result),
                  pages.size());
            }
          });
    }
  }

  private static List<String> text(List<String> heading, Classification result) {
    List<String> lines = new ArrayList<>(heading);
    for (int rank = 0; rank < result.labels().size(); rank++) {
      String label = Table.printable(result.labels().get(rank));
      lines.add(String.format(Locale.ROOT, "%.5f  %s", result.scores().get(rank), label));
    }
    return lines;
  }
}
