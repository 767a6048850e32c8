package dev.oarlock.ocr.internal.lines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.oarlock.ocr.internal.recognize.Reading;
import dev.oarlock.vision.geometry.Quad;
import dev.oarlock.vision.shared.Picture;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each line is a picture whose width is its number, and whose lower half is white until turned. */
class TurningTest {
  private static final int FIRST_WIDTH = 10;

  /** What the classifier says of a line, and how it reads as it stands and turned. */
  private record Case(boolean saysTurn, Reading asItStands, Reading turned) {}

  private static final Case UPRIGHT = new Case(false, reading(0.99, 20), reading(0.6, 20));
  private static final Case UPSIDE_DOWN = new Case(true, reading(0.6, 20), reading(0.99, 20));

  private int readings;

  private static Reading reading(double score, int symbols) {
    return new Reading(Collections.nCopies(symbols, new Reading.Symbol("a", 0, score)), 60);
  }

  private List<Boolean> turned(double retryBelow, Case... cases) {
    List<Picture> lines = new ArrayList<>();
    for (int at = 0; at < cases.length; at++) {
      Picture line = Picture.black(FIRST_WIDTH + at, 8);
      Arrays.fill(line.bgr(), line.bgr().length / 2, line.bgr().length, (byte) 255);
      lines.add(line);
    }
    Turning turning =
        new Turning(
            all -> all.stream().map(line -> cases[line.width() - FIRST_WIDTH].saysTurn).toList(),
            some ->
                some.stream().map(line -> read(line, cases[line.width() - FIRST_WIDTH])).toList(),
            retryBelow);
    List<Quad> boxes =
        IntStream.range(0, cases.length).mapToObj(_ -> Quad.level(0, 0, 200, 20)).toList();
    return turning.read(lines, boxes).stream().map(Turning.Attempt::turned).toList();
  }

  private Reading read(Picture line, Case answers) {
    readings++;
    return line.luma(2 * line.width() + 5) > 0 ? answers.turned : answers.asItStands;
  }

  @Test
  void eachLineIsTurnedByItself() {
    assertThat(turned(0.9, UPSIDE_DOWN, UPRIGHT, UPRIGHT, UPSIDE_DOWN, UPRIGHT))
        .containsExactly(true, false, false, true, false);
  }

  @Test
  void aCleanPageIsReadOnceWhicheverWayUpItIs() {
    assertThat(turned(0.9, UPRIGHT, UPRIGHT, UPRIGHT)).containsOnly(false);
    assertThat(turned(0.9, UPSIDE_DOWN, UPSIDE_DOWN, UPSIDE_DOWN)).containsOnly(true);
    assertThat(readings).isEqualTo(6);
  }

  @Test
  void aLineThatReadsBadlyIsTriedTheOtherWayUp() {
    Case missed = new Case(false, reading(0.7, 20), reading(0.98, 20));
    assertThat(turned(0.9, UPRIGHT, missed)).containsExactly(false, true);
    assertThat(turned(0, UPRIGHT, missed)).containsExactly(false, false);
  }

  @Test
  void beingSureOfAFewSymbolsOfALongLineIsReadingBadly() {
    assertThat(turned(0.9, UPRIGHT, new Case(false, reading(0.97, 2), reading(0.96, 12))))
        .containsExactly(false, true);
  }

  @Test
  void aNumberThatReadsEitherWayFollowsItsPage() {
    Reading sure = reading(0.99, 20);
    assertThat(turned(0.9, UPRIGHT, UPRIGHT, new Case(true, sure, sure))).containsOnly(false);
    assertThat(turned(0.9, UPSIDE_DOWN, UPSIDE_DOWN, new Case(false, sure, sure)))
        .containsOnly(true);
  }

  @Test
  void aSmudgeIsNotTurnedByChance() {
    assertThat(turned(0.9, UPRIGHT, new Case(false, reading(0.5, 20), reading(0.55, 20))))
        .containsOnly(false);
  }
}
