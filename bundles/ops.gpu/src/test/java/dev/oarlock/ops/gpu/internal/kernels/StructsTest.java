package dev.oarlock.ops.gpu.internal.kernels;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class StructsTest {
  /** As {@code layout.cuh} divides. */
  private static int quotient(int number, int[] divisor) {
    int high = (int) ((number * Integer.toUnsignedLong(divisor[1])) >>> Integer.SIZE);
    return (high + number) >>> divisor[2];
  }

  @Test
  void aDivisorIsExactForEveryIndex() {
    Random random = new Random(0);
    for (int trial = 0; trial < 10_000; trial++) {
      int value = Math.max(1, random.nextInt() >>> random.nextInt(1, Integer.SIZE));
      int lastMultiple = Integer.MAX_VALUE / value * value;
      for (int number : new int[] {0, value - 1, value, lastMultiple - 1, Integer.MAX_VALUE}) {
        assertThat(quotient(number, Structs.divisors(value))).isEqualTo(number / value);
      }
    }
  }
}
