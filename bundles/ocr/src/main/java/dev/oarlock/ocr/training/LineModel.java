package dev.oarlock.ocr.training;

import dev.oarlock.core.Engine;
import dev.oarlock.core.graph.ModelSource;
import dev.oarlock.ocr.internal.options.Option;
import dev.oarlock.ocr.internal.options.OptionValues;
import dev.oarlock.ocr.internal.recognize.Ctc;
import dev.oarlock.ocr.internal.recognize.Dictionaries;
import dev.oarlock.ocr.internal.recognize.Recognizer;
import dev.oarlock.vision.shared.Description;
import dev.oarlock.vision.shared.Normalization;
import dev.oarlock.vision.shared.Picture;
import dev.oarlock.vision.shared.PictureModel;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A recogniser whose weights are in memory. It reads a line just as {@code ocr} would. */
public final class LineModel implements AutoCloseable {
  /**
   * What a recogniser is given.
   *
   * @param usualWidth to which PaddleOCR pads a shorter line
   * @param maxWidth the same, if the model takes one width only
   */
  public record Input(int height, int usualWidth, int maxWidth, Normalization normalization) {}

  private final PictureModel model;
  private final Recognizer recognizer;

  private LineModel(
      Engine engine, Path path, ModelSource source, Function<PictureModel, Recognizer> role) {
    model = PictureModel.of(engine, path, source, Description.of(path), Ctc::winnersOnly);
    recognizer = model.as(role);
  }

  /** Whether the model at that path brings its own dictionary. */
  public static boolean hasDictionary(Path path) {
    return Dictionaries.isWith(path);
  }

  /** With the description at that path, and the dictionary there unless another is given. */
  public static LineModel open(
      Engine engine, Path path, ModelSource source, Optional<Path> dictionary) {
    OptionValues options =
        dictionary
            .map(file -> OptionValues.NONE.with(Option.DICT.key(), file.toString()))
            .orElse(OptionValues.NONE);
    return new LineModel(engine, path, source, model -> new Recognizer(model, options));
  }

  /** The same kind of model with other weights, and a symbol for each of their classes. */
  public LineModel tuned(Engine engine, ModelSource source, List<String> symbols) {
    return new LineModel(
        engine,
        model.path(),
        source,
        other -> new Recognizer(other, OptionValues.NONE, _ -> symbols));
  }

  /** One for each class but the blank. The last is the space. */
  public List<String> symbols() {
    return recognizer.symbols();
  }

  /** The sizes and values of its input. */
  public Input input() {
    return new Input(
        recognizer.sizing().height(),
        recognizer.sizing().usualWidth(),
        recognizer.sizing().maxWidth(),
        recognizer.normalization());
  }

  /** The text of a level line, in the order in which it is typed. */
  public String read(Picture line) {
    return recognizer.logicalText(recognizer.read(List.of(line)).getFirst());
  }

  /** A typed text in the order of the model's steps. */
  public String asSeen(String text) {
    return recognizer.reordered(text);
  }

  @Override
  public void close() {
    model.close();
  }
}
