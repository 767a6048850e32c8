package dev.oarlock.ocr.internal.lines;

import dev.oarlock.ocr.internal.recognize.Reading;
import dev.oarlock.vision.geometry.Quad;
import dev.oarlock.vision.shared.Picture;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Reads each line the way up that suits it. The classifier's word comes first. A line that then
 * reads badly, or that the classifier sets against the rest of its page, is read the other way too.
 *
 * @param retryBelow the score under which a line reads badly; 0 leaves all to the classifier
 */
record Turning(
    Function<List<Picture>, List<Boolean>> areUpsideDown,
    Function<List<Picture>, List<Reading>> recognizer,
    double retryBelow) {
  /** What a line must gain to stand against its page: 66 and 99 read equally well. */
  private static final double GAIN_WITH_CLASSIFIER = 0.02;

  /**
   * The same against the classifier too. A smudge reads badly either way, by chance more or less.
   */
  private static final double GAIN_ALONE = 0.1;

  /** Upside down, a line may give just its few symmetrical symbols, and be sure of those. */
  private static final double MOST_STEPS_A_SYMBOL = 12;

  /** A reading, and whether the line was turned for it. */
  record Attempt(boolean turned, Reading reading) {
    double quality() {
      return reading.score()
          * Math.min(1, MOST_STEPS_A_SYMBOL * reading.symbols().size() / reading.stepsOfLine());
    }
  }

  /** Of level lines, which were cut from these boxes. */
  List<Attempt> read(List<Picture> lines, List<Quad> boxes) {
    List<Boolean> turned = areUpsideDown.apply(lines);
    // Rows and columns vote apart, each line by its length.
    double[] votes = new double[2];
    for (int line = 0; line < lines.size(); line++) {
      votes[axis(boxes.get(line))] += (turned.get(line) ? 1 : -1) * boxes.get(line).length();
    }
    IntPredicate isOdd = line -> turned.get(line) != (votes[axis(boxes.get(line))] > 0);
    List<Integer> all = IntStream.range(0, lines.size()).boxed().toList();
    List<Attempt> attempts = new ArrayList<>(attempt(lines, all, turned::get));
    List<Integer> doubtful =
        all.stream()
            .filter(
                line ->
                    retryBelow > 0
                        && (isOdd.test(line) || attempts.get(line).quality() < retryBelow))
            .toList();
    List<Attempt> others = attempt(lines, doubtful, line -> !turned.get(line));
    for (int at = 0; at < doubtful.size(); at++) {
      int line = doubtful.get(at);
      double gain = others.get(at).quality() - attempts.get(line).quality();
      if (gain > (isOdd.test(line) ? -GAIN_WITH_CLASSIFIER : GAIN_ALONE)) {
        attempts.set(line, others.get(at));
      }
    }
    return attempts;
  }

  private static int axis(Quad box) {
    return Math.abs(Math.sin(box.angle())) > Math.abs(Math.cos(box.angle())) ? 1 : 0;
  }

  private List<Attempt> attempt(List<Picture> lines, List<Integer> chosen, IntPredicate turned) {
    List<Reading> readings =
        recognizer.apply(
            chosen.stream()
                .map(line -> Orientation.turn(lines.get(line), turned.test(line) ? 2 : 0))
                .toList());
    return IntStream.range(0, chosen.size())
        .mapToObj(at -> new Attempt(turned.test(chosen.get(at)), readings.get(at)))
        .toList();
  }
}
