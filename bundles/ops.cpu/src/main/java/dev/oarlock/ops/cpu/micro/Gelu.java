package dev.oarlock.ops.cpu.micro;

/**
 * GELU without an exponential: {@code max(x, 0) - a / (2 (1 + 2w)^16)}, where a is |x| and w a
 * polynomial in it (Abramowitz and Stegun's 26.2.19).
 *
 * <p>The power would magnify the rounding of 1 + 2w, so the first two squarings leave the 1 out:
 * with {@code v = 2 (w + w^2)}, a quarter of the fourth power is {@code v + v^2 + 1/4}.
 */
public final class Gelu {
  /** The size a is held below this, where the quotient no longer counts and is not subnormal. */
  public static final float LARGEST_SIZE = 8;

  public static final float W1 = (float) (0.0498673470 / 2);
  public static final float W2 = (float) (0.0211410061 / 2);
  public static final float W3 = (float) (0.0032776263 / 2);
  public static final float W4 = (float) (0.0000380036 / 2);
  public static final float W5 = (float) (0.0000488906 / 2);
  public static final float W6 = (float) (0.0000053830 / 2);

  /** The formula's half, and that quarter squared twice. */
  public static final float FACTOR = 1f / 512;

  private Gelu() {}
}
