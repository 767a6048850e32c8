package dev.oarlock.train.job;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.Engine;
import dev.oarlock.core.graph.Value;
import dev.oarlock.ocr.training.LineModel;
import dev.oarlock.program.PaddleModel;
import dev.oarlock.program.Programs;
import dev.oarlock.train.internal.data.Example;
import dev.oarlock.train.internal.data.Preprocessor;
import dev.oarlock.train.internal.data.Sample;
import dev.oarlock.train.internal.text.Alphabet;
import dev.oarlock.train.internal.text.DrawnLines;
import dev.oarlock.train.internal.text.HeadExtension;
import dev.oarlock.train.internal.text.LabelledLine;
import dev.oarlock.train.internal.text.LineLists;
import dev.oarlock.train.internal.text.Rehearsal;
import dev.oarlock.vision.shared.TextLines;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A recogniser and its labelled lines, made to fit each other.
 *
 * @param start the model as it was given
 * @param untrained the same with a class for each symbol of the alphabet
 * @param heldOut the lines to validate on, which are the training data if there are too few
 * @param frozenClasses those of the head that keep their weights
 */
record TextSetup(
    TrainingSetup setup,
    LineModel start,
    PaddleModel untrained,
    Alphabet alphabet,
    DrawnLines drawn,
    Rehearsal rehearsal,
    List<LabelledLine> heldOut,
    Set<Integer> frozenClasses)
    implements AutoCloseable {

  static TextSetup of(
      Engine engine,
      Path source,
      PaddleModel model,
      TrainingOptions options,
      TrainingListener listener)
      throws IOException {
    if (options.labels().isPresent() || options.newHead() || options.labelSmoothing() > 0) {
      throw new UnusableOptionException(
          "--labels, --new-head and --label-smoothing are not for a text recogniser");
    }
    Optional<Path> own = options.dictionary().filter(_ -> !LineModel.hasDictionary(source));
    LineModel start = LineModel.open(engine, source, copy(engine, source, model).toSource(), own);
    try {
      return fit(engine, source, model, start, options, listener::warn);
    } catch (IOException | RuntimeException e) {
      start.close();
      throw e;
    }
  }

  /** One that training will not change. */
  private static PaddleModel copy(Engine engine, Path source, PaddleModel model) {
    PaddleModel copy = Programs.of(engine).read(source);
    model.weights().forEach((name, weight) -> copy.weights().put(name, weight.copy()));
    return copy;
  }

  private static TextSetup fit(
      Engine engine,
      Path source,
      PaddleModel model,
      LineModel start,
      TrainingOptions options,
      Consumer<String> warnings)
      throws IOException {
    Path data =
        options
            .data()
            .orElseThrow(
                () ->
                    new UnusableOptionException(
                        "a text recogniser needs --data, also with a master"));
    List<Path> lists = LineLists.training(data);
    List<LabelledLine> lines = LineLists.read(lists, warnings);
    List<Path> heldOutLists =
        options.validation().isPresent()
            ? LineLists.measured(options.validation().get())
            : LineLists.heldOut(data);
    Alphabet alphabet = extended(new Alphabet(start.symbols()), lines, options, warnings);
    PaddleModel untrained = copy(engine, source, model);
    if (alphabet.symbols().size() > start.symbols().size()) {
      HeadExtension.apply(List.of(model, untrained), start, alphabet, lines);
    }
    List<LabelledLine> heldOut =
        heldOutLists.isEmpty()
            ? TrainingSetup.holdOut(lines, options)
            : LineLists.read(heldOutLists, warnings);
    DrawnLines drawn = new DrawnLines(alphabet);
    if (!drawn.scriptsWithoutFont().isEmpty()) {
      warnings.accept(
          "no font here shows "
              + drawn.scriptsWithoutFont()
              + "; install one, and such text will be kept better");
    }
    Set<String> frozen = frozen(options, model);
    Rehearsal rehearsal =
        new Rehearsal(engine, untrained.toSource(), start.input(), alphabet, drawn);
    List<Example> examples = examples(lines, start, rehearsal, warnings);
    if (examples.isEmpty()) {
      rehearsal.close();
      throw new BadInputException(data + " has no text that fits its picture");
    }
    TrainingSetup setup =
        new TrainingSetup(
            source,
            model,
            new Preprocessor(engine, source, model.toSource().graph()),
            examples,
            List.of(),
            Optional.ofNullable(lists.getFirst().toAbsolutePath().getParent()),
            alphabet.symbols(),
            frozen);
    return new TextSetup(
        setup,
        start,
        untrained,
        alphabet,
        drawn,
        rehearsal,
        heldOut.isEmpty() ? lines : heldOut,
        options.frozen().contains("backbone") ? Set.of() : oldClasses(start, alphabet));
  }

  private static Alphabet extended(
      Alphabet old, List<LabelledLine> lines, TrainingOptions options, Consumer<String> warnings) {
    Stream<String> listed =
        options.dictionary().stream().flatMap(file -> TextLines.read(file).stream());
    List<String> added =
        old.lacking(
            Stream.concat(
                listed.filter(it -> old.classOf(it) == 0), lines.stream().map(LabelledLine::text)));
    if (!added.isEmpty()) {
      warnings.accept("new to the dictionary, and added to it: " + String.join(" ", added));
    }
    return old.with(added);
  }

  private static List<Example> examples(
      List<LabelledLine> lines, LineModel start, Rehearsal rehearsal, Consumer<String> warnings) {
    List<Example> examples = new ArrayList<>();
    for (LabelledLine line : lines) {
      Sample sample = rehearsal.sample(line.picture(), start.asSeen(line.text()));
      rehearsal
          .whyTooLong(sample)
          .ifPresentOrElse(
              reason -> warnings.accept("skipped " + line.place() + ": " + reason),
              () -> examples.add(new Example(line.file().toString(), () -> sample)));
    }
    return examples;
  }

  /** A few hundred lines of one kind would give a batch norm statistics that fit no others. */
  private static Set<String> frozen(TrainingOptions options, PaddleModel model) {
    Set<String> frozen = TrainingSetup.frozen(options.frozen(), model);
    model.toSource().graph().nodes().stream()
        .filter(node -> node.operator().equals("batch_norm"))
        .flatMap(node -> node.inputs(3).stream())
        .map(Value::name)
        .forEach(frozen::add);
    return frozen;
  }

  /** A class that no label has would only ever be pushed down. */
  private static Set<Integer> oldClasses(LineModel start, Alphabet alphabet) {
    return Stream.concat(Stream.of(0), start.symbols().stream().map(alphabet::classOf))
        .collect(Collectors.toSet());
  }

  @Override
  public void close() {
    rehearsal.close();
    start.close();
  }
}
