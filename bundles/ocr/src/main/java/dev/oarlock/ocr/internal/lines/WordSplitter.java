package dev.oarlock.ocr.internal.lines;

import dev.oarlock.ocr.internal.recognize.Reading;
import dev.oarlock.ocr.internal.recognize.Reading.Symbol;
import dev.oarlock.ocr.internal.recognize.RightToLeft;
import dev.oarlock.vision.geometry.Quad;
import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Divides a line's box among its words, by the steps at which the recogniser saw their symbols. */
public final class WordSplitter {
  /** A symbol's usual width, in heights of its line, where too few are there to measure it. */
  private static final double USUAL_PITCH = 0.5;

  private WordSplitter() {}

  /** In the order of {@code text}, which is the reading's own or its logical order. */
  static List<Word> split(String text, Reading reading, Quad line) {
    List<List<Symbol>> groups = groups(reading.symbols());
    double steps = reading.stepsOfLine();
    double pitch = pitch(groups, USUAL_PITCH * steps * line.height() / Math.max(1, line.length()));
    List<Word> words = new ArrayList<>();
    for (int at = 0; at < groups.size(); at++) {
      List<Symbol> group = groups.get(at);
      double from = centre(group.getFirst()) - reach(group.getFirst(), pitch, line, steps);
      double to = centre(group.getLast()) + reach(group.getLast(), pitch, line, steps);
      if (at > 0) {
        from = Math.max(from, midway(groups.get(at - 1), group));
      }
      if (at + 1 < groups.size()) {
        to = Math.min(to, midway(group, groups.get(at + 1)));
      }
      words.add(
          new Word(
              group.stream().map(Symbol::text).collect(Collectors.joining()),
              line.part(Math.clamp(from / steps, 0, 1), Math.clamp(to / steps, 0, 1)),
              group.stream().mapToDouble(Symbol::chance).average().orElseThrow()));
    }
    return text.equals(reading.text()) ? words : inLogicalOrder(text, words);
  }

  /** The words of a line whose characters' places are not known: each gets an equal share. */
  public static List<Word> spread(String text, Quad line) {
    int[] shown = RightToLeft.reorder(text).codePoints().toArray();
    List<Symbol> symbols =
        IntStream.range(0, shown.length)
            .mapToObj(at -> new Symbol(Character.toString(shown[at]), at, 1))
            .toList();
    return split(text, new Reading(symbols, shown.length), line);
  }

  private static List<List<Symbol>> groups(List<Symbol> symbols) {
    List<List<Symbol>> groups = new ArrayList<>();
    boolean open = false;
    for (Symbol symbol : symbols) {
      if (symbol.text().isBlank()) {
        open = false;
        continue;
      }
      if (!open || standsAlone(symbol)) {
        groups.add(new ArrayList<>());
      }
      groups.getLast().add(symbol);
      open = !standsAlone(symbol);
    }
    return groups;
  }

  /** These scripts put no spaces between words. */
  private static boolean standsAlone(Symbol symbol) {
    int character = symbol.text().codePointAt(0);
    return character >= 0x2E80
        && List.of(UnicodeScript.HAN, UnicodeScript.HIRAGANA, UnicodeScript.KATAKANA)
            .contains(UnicodeScript.of(character));
  }

  /** The mean steps from one symbol of a word to the next. */
  private static double pitch(List<List<Symbol>> groups, double otherwise) {
    int gaps = groups.stream().mapToInt(group -> group.size() - 1).sum();
    double steps =
        groups.stream()
            .mapToDouble(group -> group.getLast().step() - group.getFirst().step())
            .sum();
    return gaps == 0 ? otherwise : steps / gaps;
  }

  /** How far a symbol extends to each side. An ideograph is about square. */
  private static double reach(Symbol symbol, double pitch, Quad line, double steps) {
    double square = steps * line.height() / Math.max(1, line.length());
    return (standsAlone(symbol) ? Math.max(pitch, square) : pitch) / 2;
  }

  private static double centre(Symbol symbol) {
    return symbol.step() + 0.5;
  }

  private static double midway(List<Symbol> before, List<Symbol> after) {
    return (centre(before.getLast()) + centre(after.getFirst())) / 2;
  }

  /** Words as seen from the left, spelled and ordered as in the text. */
  private static List<Word> inLogicalOrder(String text, List<Word> shown) {
    List<Word> left = new ArrayList<>(RightToLeft.prevailsIn(text) ? shown.reversed() : shown);
    List<Word> words = new ArrayList<>();
    for (String spelling : text.strip().split("\\s+", -1)) {
      left.stream()
          .min(Comparator.comparing(word -> !letters(word.text()).equals(letters(spelling))))
          .ifPresent(
              word -> {
                left.remove(word);
                words.add(new Word(spelling, word.quad(), word.score()));
              });
    }
    return words;
  }

  private static List<Integer> letters(String word) {
    return word.codePoints().filter(Character::isLetterOrDigit).sorted().boxed().toList();
  }
}
