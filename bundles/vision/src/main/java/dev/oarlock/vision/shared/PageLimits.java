package dev.oarlock.vision.shared;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.LimitExceededException;

/**
 * How large a page may be.
 *
 * @param pdfScale pixels for each point of a PDF
 */
public record PageLimits(long maxPixels, double pdfScale) {
  /** PaddleX's: about 179 million pixels, and 144 dpi. */
  public static final PageLimits DEFAULT = new PageLimits(178_956_970, 2);

  /** The most that an array of three bytes a pixel holds, with room to spare. */
  public static final int MOST_PIXELS = 500_000_000;

  private static final int MAX_SIDE = 500_000;

  public void check(long width, long height) {
    if (width < 1 || height < 1) {
      throw new BadInputException("it is damaged: its size is " + width + "x" + height);
    }
    if (Math.max(width, height) > MAX_SIDE || width * height > maxPixels) {
      throw new LimitExceededException(
          "it has "
              + width
              + "x"
              + height
              + " pixels, but the limit is "
              + maxPixels
              + " (max_pixels), and "
              + MAX_SIDE
              + " on a side");
    }
  }
}
