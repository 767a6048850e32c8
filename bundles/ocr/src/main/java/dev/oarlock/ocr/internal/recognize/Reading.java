package dev.oarlock.ocr.internal.recognize;

import java.util.List;

/**
 * What the recogniser has read in one line.
 *
 * @param symbols the dictionary's entries, from left to right
 * @param steps the step at which each of them begins
 * @param stepsOfLine how many steps the line itself spans, without its padding
 */
public record Reading(List<String> symbols, List<Integer> steps, double stepsOfLine, float score) {
  public String text() {
    return String.join("", symbols);
  }
}
