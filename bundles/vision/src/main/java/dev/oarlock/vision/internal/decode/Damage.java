package dev.oarlock.vision.internal.decode;

import dev.oarlock.core.BadInputException;
import dev.oarlock.vision.internal.fax.Fax;
import dev.oarlock.vision.internal.jpeg2000.Samples;
import java.util.List;

/**
 * What a decoder had to make up.
 *
 * @param rows how many rows, or as much area, it had no data for
 * @param uncounted whether more is wrong, by an amount that it cannot tell
 */
public record Damage(long rows, boolean uncounted) {
  /** Of a sound picture. */
  public static final Damage NONE = new Damage(0, false);

  /** A picture that has lost more than one row in this many is refused. */
  private static final int TOLERATED_ONE_IN = 3;

  /** Of a fax. */
  public static Damage of(Fax fax) {
    return new Damage(fax.lostRows(), fax.endsEarly());
  }

  static Damage of(Samples samples) {
    return new Damage(
        (long) Math.ceil(samples.lostShare() * samples.height()), samples.lostDetail());
  }

  /** Of two parts together. */
  public Damage plus(Damage other) {
    return new Damage(rows + other.rows, uncounted || other.uncounted);
  }

  /**
   * What the user is to be told of a picture of that height.
   *
   * @throws BadInputException if too much is lost for the rest to pass as the picture
   */
  public List<String> warnings(int height) {
    if (equals(NONE)) {
      return List.of();
    }
    String loss =
        rows == 0
            ? "a part of its data is lost"
            : "%s of its %s rows %s lost"
                .formatted(Math.min(rows, height), height, rows == 1 ? "is" : "are");
    String message = "it is damaged or cut short: " + loss;
    if (rows * TOLERATED_ONE_IN > height) {
      throw new BadInputException(message);
    }
    return List.of(message);
  }
}
