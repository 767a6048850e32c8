package dev.oarlock.cli.ocr.internal.predict;

import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Options;
import dev.oarlock.cli.UsageException;
import dev.oarlock.core.BadInputException;
import dev.oarlock.vision.Predictor;
import dev.oarlock.vision.shared.TextLines;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;

/** The model and its options, for the command and for the worker's job. */
final class PredictFlags {
  private record Flag(String name, String label, String help) {}

  private static final List<Flag> OPTIONS =
      List.of(
          new Flag("--topk", "N", "How many classes to give; by default as the model says."),
          new Flag(
              "--threshold", "X", "The score that a box must pass; by default as the model says."),
          new Flag("--img-size", "SIZE", "A detector's input: 640, or '[HEIGHT, WIDTH]'."),
          new Flag("--layout-nms", "BOOL", "Drop boxes that overlap a better one."),
          new Flag("--layout-unclip-ratio", "X", "Grow boxes: 1.1, or '[ACROSS, DOWN]'."),
          new Flag(
              "--layout-merge-bboxes-mode", "MODE", "Of nested boxes keep: large, small or union."),
          new Flag(
              "--layout-shape-mode",
              "MODE",
              "PP-DocLayoutV3's outlines: auto, rect, quad or poly."),
          new Flag(
              "--filter-overlap-boxes",
              "BOOL",
              "PP-DocLayoutV2 and V3: drop regions that lie in others."),
          new Flag(
              "--skip-order-labels",
              "LIST",
              "PP-DocLayoutV2 and V3: the labels that get no order."),
          new Flag(
              "--target-size",
              "SIZE",
              "A segmenter's input: 512, '[WIDTH, HEIGHT]', or -1 for the picture's."),
          new Flag("--max-pixels", "N", "Refuse larger pages."));

  private PredictFlags() {}

  static void describe(CommandSpec spec) {
    Options.of(spec).model().value("--labels", "FILE", "The classes' names, one a line.");
    OPTIONS.forEach(flag -> Options.of(spec).value(flag.name, flag.label, flag.help));
  }

  /** The engine closes the model, if an option is refused after it is loaded. */
  static Predictor open(Invocation call) {
    Predictor predictor = Predictor.open(call.engine(), call.model());
    try {
      for (Flag flag : OPTIONS) {
        if (call.has(flag.name)) {
          predictor = predictor.with(flag.name.substring(2), call.value(flag.name));
        }
      }
    } catch (BadInputException e) {
      throw new UsageException(e.getMessage());
    }
    return call.has("--labels")
        ? predictor.withLabels(labels(Path.of(call.value("--labels"))))
        : predictor;
  }

  /** Editors leave blank lines at the end, and those are no classes. */
  private static List<String> labels(Path file) {
    return TextLines.read(file).reversed().stream().dropWhile(String::isBlank).toList().reversed();
  }
}
