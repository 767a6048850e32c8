package dev.oarlock.ocr.internal.lines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.oarlock.ocr.internal.recognize.Reading;
import dev.oarlock.vision.geometry.Bounds;
import dev.oarlock.vision.geometry.Quad;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WordSplitterTest {
  /** In a box of 20 steps of 10 pixels. */
  private static Line line(List<Integer> steps, Quad box, boolean turned) {
    String text = "to row";
    List<Reading.Symbol> symbols =
        IntStream.range(0, text.length())
            .mapToObj(
                at ->
                    new Reading.Symbol(text.substring(at, at + 1), steps.get(at), at < 2 ? 0.5 : 1))
            .toList();
    return new Line(box.corners(), turned, text, new Reading(symbols, 20));
  }

  private static List<Bounds> places(List<Word> words) {
    return words.stream().map(word -> Bounds.around(word.quad().corners())).toList();
  }

  @Test
  void aWordLiesWhereItsSymbolsWereSeenInTheDirectionOfReading() {
    List<Integer> steps = List.of(1, 3, 6, 12, 14, 16);
    Quad row = Quad.level(0, 0, 200, 30);
    assertThat(line(steps, row, false).words()).extracting(Word::text).containsExactly("to", "row");
    assertThat(line(steps, row, false).words()).extracting(Word::score).containsExactly(0.5, 1.0);
    assertThat(places(line(steps, row, false).words()))
        .containsExactly(new Bounds(5, 0, 45, 30), new Bounds(115, 0, 175, 30));
    assertThat(places(line(steps, row, true).words()))
        .containsExactly(new Bounds(155, 0, 195, 30), new Bounds(25, 0, 85, 30));
    assertThat(places(line(steps, Quad.level(0, 0, 30, 200), false).words()))
        .containsExactly(new Bounds(0, 5, 30, 45), new Bounds(0, 115, 30, 175));
  }

  @Test
  void eachIdeographIsAWord() {
    assertThat(WordSplitter.spread(" 木箱40个 ok\u3000한국 ", Quad.level(0, 0, 260, 20)))
        .extracting(Word::text)
        .containsExactly("木", "箱", "40", "个", "ok", "한국");
  }

  @Test
  void hebrewBeginsOnTheRight() {
    List<Word> words = WordSplitter.spread("אב 12 גדה", Quad.level(0, 0, 90, 20));
    assertThat(words).extracting(Word::text).containsExactly("אב", "12", "גדה");
    assertThat(places(words)).extracting(Bounds::left).containsExactly(70, 40, 0);
  }

  @Test
  void aLineWithoutTextHasNoWords() {
    assertThat(WordSplitter.spread("", Quad.level(0, 0, 9, 9))).isEmpty();
    assertThat(WordSplitter.spread("  ", Quad.level(0, 0, 9, 9))).isEmpty();
  }
}
