package dev.oarlock.vision.shared;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.LimitExceededException;
import dev.oarlock.core.Settings;
import java.time.Duration;
import java.util.Optional;

/**
 * How large a page may be, and how long it may take.
 *
 * @param pdfScale pixels for each point of a PDF
 * @param timeLimit for the drawing or decoding of one page, zero for none; empty for the default
 */
public record PageLimits(long maxPixels, double pdfScale, Optional<Duration> timeLimit) {
  /** PaddleX's: about 179 million pixels, and 144 dpi. */
  public static final PageLimits DEFAULT = new PageLimits(178_956_970, 2);

  /** The most that an array of three bytes a pixel holds, with room to spare. */
  public static final int MOST_PIXELS = 500_000_000;

  private static final int MAX_SIDE = 500_000;

  /** With the default time limit. */
  public PageLimits(long maxPixels, double pdfScale) {
    this(maxPixels, pdfScale, Optional.empty());
  }

  /** With an engine's {@code time_limit}, if that was set. */
  public PageLimits withTimeLimit(Settings settings) {
    boolean isSet = !settings.origin("time_limit").equals("default");
    return new PageLimits(
        maxPixels, pdfScale, Optional.of(settings.timeLimit()).filter(_ -> isSet));
  }

  /** Refuses a size that no page may have, however many of its pixels are made. */
  public static void checkSides(long width, long height) {
    if (width < 1 || height < 1) {
      throw new BadInputException("it is damaged: its size is " + width + "x" + height);
    }
    if (Math.max(width, height) > MAX_SIDE) {
      throw new LimitExceededException(
          "it has %sx%s pixels, but the limit is %s on a side".formatted(width, height, MAX_SIDE));
    }
  }

  /** Refuses a picture that is too large, before room is made for it. */
  public void check(long width, long height) {
    checkSides(width, height);
    if (width * height > maxPixels) {
      throw new LimitExceededException(
          "it has %sx%s pixels, but the limit is %s (max_pixels)"
              .formatted(width, height, maxPixels));
    }
  }
}
