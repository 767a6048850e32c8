package dev.oarlock.cli.ocr.internal.predict;

import dev.oarlock.cli.Command;
import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Options;
import dev.oarlock.cli.Table;
import dev.oarlock.cli.UsageException;
import dev.oarlock.cli.ocr.FileBatch;
import dev.oarlock.cli.ocr.ResultFolder;
import dev.oarlock.core.Settings;
import dev.oarlock.core.io.AtomicFiles;
import dev.oarlock.vision.Classification;
import dev.oarlock.vision.Detection;
import dev.oarlock.vision.Prediction;
import dev.oarlock.vision.Predictor;
import dev.oarlock.vision.Segmentation;
import dev.oarlock.vision.TableStructure;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.osgi.service.component.annotations.Component;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** Classifies pictures, finds their objects, or segments them. */
@Component(service = Command.class)
public final class PredictCommand extends Command {
  static final String SUMMARY = "Classify pictures, find their objects or layout, or segment them.";

  public PredictCommand() {
    super("predict", SUMMARY);
  }

  @Override
  public void describe(CommandSpec spec) {
    spec.usageMessage().abbreviateSynopsis(true).longOptionsMaxWidth(36).width(110);
    PredictFlags.describe(spec);
    FileBatch.describe(spec, 1);
    Options.of(spec)
        .value("--output", "DIR", "Also write each page's JSON there, and its mask.")
        .flag("--draw", "With --output: a picture of each page with its result.");
  }

  @Override
  public Settings settings(Settings chosen, ParseResult arguments) {
    return FileBatch.spread(chosen, arguments);
  }

  @Override
  public void run(Invocation call) throws IOException, InterruptedException {
    if (call.has("--draw") && !call.has("--output")) {
      throw new UsageException("--draw needs --output DIR");
    }
    FileBatch batch = new FileBatch(call);
    try (Predictor predictor = PredictFlags.open(call)) {
      Optional<ResultFolder> folder =
          call.path("--output").map(path -> new ResultFolder(path, batch.files()));
      batch.run(
          (file, report) -> predictor.predict(file, listener(call, batch, folder, file, report)));
    }
  }

  private static Predictor.PageListener listener(
      Invocation call,
      FileBatch batch,
      Optional<ResultFolder> folder,
      Path file,
      FileBatch.Report report) {
    return (result, page, pages) -> {
      folder.ifPresent(
          into -> into.write(file, result.pageIndex(), files(result, page, call.has("--draw"))));
      List<String> heading = batch.heading(file, result.pageIndex().orElse(0), pages);
      report.page(call.has("--json") ? List.of(result.toJson()) : text(heading, result), pages);
      if (result instanceof TableStructure table && !table.isFinished()) {
        report.problem(file + ": the table has more cells than the model can give");
      }
    };
  }

  private static Map<String, AtomicFiles.Content> files(
      Prediction result, Supplier<BufferedImage> page, boolean draw) {
    Map<String, AtomicFiles.Content> files = new LinkedHashMap<>();
    files.put("_res.json", ResultFolder.line(result.toJson()));
    if (result instanceof Segmentation segments) {
      files.put("_mask.png", ResultFolder.png(segments.mask()));
    }
    if (draw) {
      BufferedImage image = page.get();
      result.drawOn(image);
      files.put("_res.png", ResultFolder.png(image));
    }
    return files;
  }

  private static List<String> text(List<String> heading, Prediction result) {
    List<String> lines = new ArrayList<>(heading);
    if (result instanceof Classification classes) {
      for (int rank = 0; rank < classes.labels().size(); rank++) {
        lines.add(line(classes.scores().get(rank), classes.labels().get(rank)));
      }
    } else if (result instanceof Detection found) {
      for (Detection.Box box : found.boxes()) {
        lines.add(
            line(box.score(), box.label())
                + "  "
                + box.coordinates().stream().map(Math::round).toList());
      }
    } else if (result instanceof Segmentation segments) {
      segments
          .shares()
          .forEach((classId, share) -> lines.add(line(share, segments.label(classId))));
    } else if (result instanceof TableStructure table) {
      lines.add(line(table.score(), String.join("", table.tags())));
    }
    return lines;
  }

  private static String line(double number, String label) {
    return String.format(Locale.ROOT, "%.5f  %s", number, Table.printable(label));
  }
}
