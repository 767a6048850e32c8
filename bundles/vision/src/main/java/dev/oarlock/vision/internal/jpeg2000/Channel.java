package dev.oarlock.vision.internal.jpeg2000;

import java.util.Arrays;

/** One byte of each pixel: which component gives it, and the byte for each of its values. */
final class Channel {
  /** Deeper samples are rounded to this before they are looked up. */
  private static final int MOST_BITS = 16;

  final int component;
  private final int bits;
  private final byte[] levels;

  /** A value past the last entry counts as the last. */
  Channel(int component, int depth, byte[] entries) {
    this.component = component;
    bits = Math.min(depth, MOST_BITS);
    levels = Arrays.copyOf(entries, 1 << bits);
    if (entries.length < levels.length) {
      Arrays.fill(levels, entries.length, levels.length, entries[entries.length - 1]);
    }
  }

  /** The component's range, spread over a byte's. */
  static Channel scaled(int component, int depth) {
    int bits = Math.min(depth, MOST_BITS);
    byte[] levels = new byte[1 << bits];
    for (int value = 0; value < levels.length; value++) {
      levels[value] = level(value, bits);
    }
    return new Channel(component, depth, levels);
  }

  /** The values themselves. */
  static Channel indices(int component, int depth) {
    byte[] values = new byte[256];
    for (int value = 0; value < values.length; value++) {
      values[value] = (byte) value;
    }
    return new Channel(component, depth, values);
  }

  /** The nearest byte to a value of that many bits. */
  static byte level(long value, int bits) {
    long most = (1L << bits) - 1;
    return (byte) ((255 * value + most / 2) / most);
  }

  /** Writes a byte for each sample, a step apart. Samples are centred on zero (G.1.2). */
  void write(int[] samples, int sampleBits, byte[] into, int start, int step) {
    byte[] levels = this.levels;
    int shift = sampleBits - bits;
    int bias = (1 << (sampleBits - 1)) + (1 << shift >> 1);
    int most = levels.length - 1;
    for (int x = 0, at = start; x < samples.length; x++, at += step) {
      int value = (samples[x] + bias) >> shift;
      // Clamped without branches, since white paper is noise about the top of the range.
      value &= ~value >> 31;
      into[at] = levels[(value | (most - value) >> 31) & most];
    }
  }
}
