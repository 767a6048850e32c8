package dev.oarlock.ops.cpu.micro;

/**
 * GELU without an exponential or a division: {@code max(x, 0) - a p^4}, where a is |x| and p a
 * polynomial in it. The coefficients are the minimax fit of {@code p^4} to the normal
 * distribution's tail, which in float32 it then meets within 2.1e-7.
 */
public final class Gelu {
  /** The size a is held below this, where the fit ends and the tail no longer counts. */
  public static final float LARGEST_SIZE = 5.5f;

  public static final float P0 = 0.84089637f;
  public static final float P1 = -0.16773325f;
  public static final float P2 = -0.0502023f;
  public static final float P3 = 0.0046608625f;
  public static final float P4 = 0.0037818858f;
  public static final float P5 = -2.6053802e-5f;
  public static final float P6 = -3.10741e-4f;
  public static final float P7 = 5.9025693e-5f;
  public static final float P8 = -3.4446764e-6f;

  private Gelu() {}
}
