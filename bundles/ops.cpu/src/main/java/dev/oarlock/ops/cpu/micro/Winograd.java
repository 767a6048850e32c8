package dev.oarlock.ops.cpu.micro;

/** The sizes of Winograd's F(4, 3), which interpolates at 0, 1, -1, 2, -2 and infinity. */
public final class Winograd {
  public static final int OUTPUT = 4;
  public static final int PATCH = 6;
  public static final int POINTS = PATCH * PATCH;

  private Winograd() {}
}
