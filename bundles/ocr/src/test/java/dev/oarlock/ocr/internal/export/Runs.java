package dev.oarlock.ocr.internal.export;

import dev.oarlock.ocr.internal.lines.WordSplitter;
import dev.oarlock.vision.geometry.Quad;

/** Level lines for tests, 20 pixels high and 10 for each character. */
public final class Runs {
  private Runs() {}

  public static TextRun recognized(String text, int left, int top) {
    Quad box = Quad.level(left, top, left + 10f * text.codePoints().count(), top + 20f);
    return new TextRun(text, box, 1, WordSplitter.spread(text, box), true);
  }

  public static TextRun ofTextLayer(String text, int left, int top) {
    TextRun line = recognized(text, left, top);
    return new TextRun(text, line.quad(), 1, line.words(), false);
  }
}
