package dev.oarlock.ocr.internal.recognize;

import dev.oarlock.core.BadModelException;
import dev.oarlock.core.Tensor;
import dev.oarlock.ocr.internal.options.OptionValues;
import dev.oarlock.vision.shared.Description;
import dev.oarlock.vision.shared.Normalization;
import dev.oarlock.vision.shared.Picture;
import dev.oarlock.vision.shared.PictureModel;
import dev.oarlock.vision.shared.Resize;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Reads the text of level lines. */
public final class Recognizer {
  private final PictureModel model;
  private final Normalization normalization;
  private final LineSizing sizing;
  private final Ctc ctc;

  /**
   * Checks the model against its role and its dictionary.
   *
   * @throws BadModelException if they do not fit
   */
  public Recognizer(PictureModel model, OptionValues options) {
    this(model, options, classes -> Dictionaries.symbols(model, options, classes));
  }

  /** With the symbols that a function gives for the number of its classes. */
  public Recognizer(PictureModel model, OptionValues options, IntFunction<List<String>> symbols) {
    model.requireOutputRank(3, "text recogniser");
    Description after = model.description().get("PostProcess");
    if (!after.get("name").text("CTCLabelDecode").equals("CTCLabelDecode")) {
      throw after.get("name").refuse("must be CTCLabelDecode");
    }
    this.model = model;
    normalization = Normalization.centred(model.description().asksForRgb());
    sizing = LineSizing.of(model, options);
    ctc = new Ctc(symbols.apply(classes()));
  }

  private int classes() {
    long declared = model.output().shape().map(List::getLast).orElse(-1L);
    return (int)
        (declared > 0
            ? declared
            : Ctc.classes(
                model.run(PictureModel.batch(1, 3, sizing.height(), sizing.usualWidth()))));
  }

  /**
   * A reading's text in the order in which it is typed. Arabic is read as the eye passes over it.
   */
  public String logicalText(Reading reading) {
    return reordered(reading.text());
  }

  /** From the order of the model's steps to that of typing, or back. */
  public String reordered(String text) {
    return model.description().modelName().startsWith("arabic_") ? RightToLeft.reorder(text) : text;
  }

  public List<String> symbols() {
    return ctc.symbols();
  }

  public LineSizing sizing() {
    return sizing;
  }

  public Normalization normalization() {
    return normalization;
  }

  /** Whether its dictionary has this character. */
  public boolean knows(String character) {
    return ctc.symbols().contains(character);
  }

  /** One reading for each line, however long it is. */
  public List<Reading> read(List<Picture> lines) {
    List<Pieces> plans =
        lines.stream()
            .map(line -> Pieces.of(line.width(), line.height(), sizing.longestRatio()))
            .toList();
    List<Picture> pieces = new ArrayList<>();
    for (int line = 0; line < lines.size(); line++) {
      pieces.addAll(plans.get(line).cut(lines.get(line)));
    }
    List<LineSizing.Fit> fits = sizing.fit(pieces);
    Squeezing squeezing = new Squeezing();
    IntFunction<Reading> reader = at -> read(pieces.get(at), fits.get(at), squeezing);
    // Whether a line is narrowed depends on those before it.
    List<Reading> parts =
        sizing.squeeze() < 1
            ? IntStream.range(0, pieces.size()).mapToObj(reader).toList()
            : model.sideBySide(pieces.size(), reader);
    List<Reading> readings = new ArrayList<>();
    int next = 0;
    for (Pieces plan : plans) {
      readings.add(plan.join(parts.subList(next, next + plan.starts().size())));
      next += plan.starts().size();
    }
    return readings;
  }

  /** The work on each of a page's lines, on the threads that would read them. */
  public <T, R> List<R> forEachLine(List<T> lines, Function<T, R> work) {
    return model.sideBySide(lines.size(), at -> work.apply(lines.get(at)));
  }

  private Reading read(Picture line, LineSizing.Fit full, Squeezing squeezing) {
    Optional<LineSizing.Fit> narrow = sizing.squeezed(line, full);
    if (narrow.isEmpty()) {
      return run(line, full).reading();
    }
    double share = (double) narrow.get().content() / full.content();
    if (!squeezing.isWorthTrying()) {
      Ctc.Decoded decoded = run(line, full);
      squeezing.observe(decoded, share);
      return decoded.reading();
    }
    Ctc.Decoded narrowed = run(line, narrow.get());
    return squeezing.accepts(narrowed)
        ? narrowed.reading().widened(1 / share)
        : run(line, full).reading();
  }

  /** Lines run singly, which is as fast as in a batch and needs fewer plans. */
  private Ctc.Decoded run(Picture line, LineSizing.Fit fit) {
    Tensor input = PictureModel.batch(1, 3, sizing.height(), fit.canvas());
    normalization.write(Resize.bilinear(line, fit.content(), sizing.height()), input, 0);
    List<Tensor> winners = model.run(input);
    int[] shape = winners.getFirst().shape();
    if (shape.length != 2 || shape[0] != 1 || Ctc.classes(winners) != ctc.symbols().size() + 1) {
      throw new BadModelException(
          model.path() + " is no text recogniser: it gives no classes for each step of " + input);
    }
    return ctc.decode(winners, fit.filled());
  }
}
