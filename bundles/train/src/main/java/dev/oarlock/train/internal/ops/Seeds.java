package dev.oarlock.train.internal.ops;

import java.util.SplittableRandom;

/** Random streams that are named by numbers, so that a checkpoint holds no generator's state. */
public final class Seeds {
  private Seeds() {}

  public static long derive(long seed, long index) {
    return new SplittableRandom(new SplittableRandom(seed).nextLong() + index).nextLong();
  }
}
