package dev.oarlock.train.internal.text;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.oarlock.core.Tensor;
import dev.oarlock.ocr.training.LineModel;
import dev.oarlock.program.PaddleModel;
import dev.oarlock.train.internal.graph.Head;
import dev.oarlock.train.internal.score.Edits;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Gives a recogniser classes for new characters. Each starts as a weaker twin of the class that the
 * model reads in its place, so that nothing changes at first, and only the difference is learnt.
 */
public final class HeadExtension {
  /** So much lower is a twin's score. */
  private static final double HANDICAP = 2;

  private static final int LINES_ASKED = 8;

  private HeadExtension() {}

  /** The lines are those that it will learn from. */
  public static void apply(
      List<PaddleModel> copies, LineModel start, Alphabet extended, List<LabelledLine> lines) {
    Alphabet old = new Alphabet(start.symbols());
    List<String> symbols = extended.symbols();
    int[] origins = new int[symbols.size() + 1];
    for (int at = 1; at < origins.length; at++) {
      origins[at] =
          at < old.symbols().size() ? at : old.classOf(twin(symbols.get(at - 1), start, lines));
    }
    for (PaddleModel model : copies) {
      Head head = Head.of(model.toSource());
      head.copyClasses(model, origins);
      for (Tensor bias : head.bias().map(model.weights()::get).stream().toList()) {
        IntStream.range(old.symbols().size(), symbols.size())
            .forEach(added -> bias.setDouble(added, bias.getDouble(added) - HANDICAP));
      }
    }
  }

  /** Empty where the model reads nothing, which makes it the blank's twin. */
  private static String twin(String symbol, LineModel start, List<LabelledLine> lines) {
    if (start.symbols().contains(symbol)) {
      return symbol;
    }
    return lines.stream()
        .filter(line -> line.text().contains(symbol))
        .limit(LINES_ASKED)
        .flatMap(line -> Edits.between(line.text(), start.read(line.picture())).stream())
        .filter(edit -> edit.expected().equals(symbol))
        .collect(groupingBy(Edits.Edit::found, TreeMap::new, counting()))
        .entrySet()
        .stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse("");
  }
}
