package dev.oarlock.ocr.internal.output;

import dev.oarlock.ocr.internal.recognize.Reading;
import dev.oarlock.vision.geometry.Bounds;
import dev.oarlock.vision.geometry.Point;
import java.util.ArrayList;
import java.util.List;

/** Divides a line's box among its words, by the steps at which the recogniser saw them. */
final class Words {
  record Word(String text, Bounds bounds) {}

  private enum Script {
    CHINESE,
    WESTERN,
    OTHER
  }

  /** Symbols of one script, from {@code first} to {@code last}. */
  private record Run(Script script, int first, int last) {}

  private Words() {}

  static List<Word> of(List<Point> box, Reading reading) {
    Bounds bounds = Bounds.around(box);
    boolean upright = bounds.height() > 1.5 * bounds.width();
    int length =
        (int) (upright ? box.get(2).y() - box.get(0).y() : box.get(1).x() - box.get(0).x());
    double step = length / reading.stepsOfLine();
    List<String> symbols = reading.symbols().stream().map(Reading.Symbol::text).toList();
    List<Run> runs = runs(symbols);
    List<Double> steps = reading.symbols().stream().map(Reading.Symbol::step).toList();
    double chineseWidth =
        runs.stream()
            .filter(run -> run.script == Script.CHINESE && run.last > run.first)
            .mapToDouble(
                run ->
                    (steps.get(run.last) - steps.get(run.first) + 1)
                        * step
                        / (run.last - run.first))
            .average()
            .orElse((double) length / Math.max(1, steps.size()));
    List<Word> words = new ArrayList<>();
    for (Run run : runs) {
      if (run.script != Script.CHINESE) {
        String text = String.join("", symbols.subList(run.first, run.last + 1));
        words.add(
            word(
                text,
                box,
                upright,
                (int) (steps.get(run.first) * step),
                (int) ((steps.get(run.last) + 1) * step)));
      }
      for (int at = run.first; run.script == Script.CHINESE && at <= run.last; at++) {
        double centre = (steps.get(at) + 0.5) * step;
        int from = Math.max(0, (int) (centre - chineseWidth / 2));
        int to = Math.min(length, (int) (centre + chineseWidth / 2));
        words.add(word(symbols.get(at), box, upright, from, to));
      }
    }
    return words;
  }

  private static Word word(String text, List<Point> box, boolean upright, int from, int to) {
    int left = (int) box.get(0).x();
    int top = (int) box.get(0).y();
    return new Word(
        text,
        upright
            ? new Bounds(left, top + from, (int) box.get(1).x(), top + to)
            : new Bounds(left + from, top, left + to, (int) box.get(2).y()));
  }

  private static List<Run> runs(List<String> symbols) {
    List<Run> runs = new ArrayList<>();
    for (int at = 0; at < symbols.size(); at++) {
      String symbol = symbols.get(at);
      Script before = runs.isEmpty() ? null : runs.getLast().script;
      boolean decimalPoint =
          symbol.equals(".") && at + 1 < symbols.size() && symbols.get(at + 1).matches("[0-9]");
      Script script = Script.OTHER;
      if (symbol.matches("[\\u4e00-\\u9fff]")) {
        script = Script.CHINESE;
      } else if (symbol.matches("[a-zA-Z0-9]")
          || (before == Script.WESTERN && (decimalPoint || symbol.equals("-")))) {
        script = Script.WESTERN;
      }
      runs.add(new Run(script, script == before ? runs.removeLast().first : at, at));
    }
    return runs;
  }
}
