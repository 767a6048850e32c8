package dev.oarlock.ocr.internal.options;

import dev.oarlock.core.BadInputException;
import dev.oarlock.vision.content.PageRanges;
import dev.oarlock.vision.shared.PageLimits;

/** The values that an option takes. */
public enum ValueKind {
  SET("SET"),
  MODEL("MODEL"),
  NAME("NAME"),
  FILE("FILE"),
  CODE("CODE"),
  TRUTH("BOOL", ValueKind.YES + "|false|no|f|n|0|off", "true or false"),
  ANYTHING("TEXT", "(?s).*", "some text"),
  PAGES("LIST", "(?s).*", "some pages"),
  REGION(
      "X,Y,W,H",
      "(\\d{1,6}[, ]+){2}[1-9]\\d{0,5}[, ]+[1-9]\\d{0,5}",
      "left, top, width and height in whole pixels"),
  TEXT_LAYER("MODE", "auto|never", "auto or never"),
  LIMIT("TYPE", "min|max|resize_long", "min, max or resize_long"),
  SCORING("MODE", "fast|slow", "fast or slow"),
  SHAPE(
      "N",
      "3([, ]+(1[6-9]|[2-9]\\d|[1-9]\\d{2,3})){2}",
      "3, a height and a width, each from 16 to 9999"),
  SHARE(0, 1, false),
  RATIO(0.01, 20, false),
  SIDE(16, 16_384, true),
  BATCH(1, 1024, true),
  DPI(18, 1200, true),
  COUNT(1, PageLimits.MOST_PIXELS, true);

  static final String YES = "(?i)true|yes|t|y|1|on";

  private final String label;
  private final String pattern;
  private final String expected;
  private final double least;
  private final double most;

  ValueKind(String label) {
    this(label, "(?s).+", "some text");
  }

  ValueKind(String label, String pattern, String expected) {
    this.label = label;
    this.pattern = pattern;
    this.expected = expected;
    least = Double.NaN;
    most = Double.NaN;
  }

  ValueKind(double least, double most, boolean whole) {
    label = whole ? "N" : "X";
    pattern = whole ? "\\d+" : "(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?";
    expected =
        (whole ? "a whole number from " + (long) least : "a number from " + least)
            + " to "
            + (long) most;
    this.least = least;
    this.most = most;
  }

  /** What stands for such a value in the help. */
  public String label() {
    return label;
  }

  void check(String name, String text) {
    if (this == PAGES) {
      PageRanges.parse(text);
    }
    if (!text.matches(pattern)
        || !(Double.isNaN(least)
            || (Double.parseDouble(text) >= least && Double.parseDouble(text) <= most))) {
      throw new BadInputException(name + " is '" + text + "', but must be " + expected);
    }
  }
}
