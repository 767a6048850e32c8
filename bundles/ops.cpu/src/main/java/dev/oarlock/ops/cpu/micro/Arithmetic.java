package dev.oarlock.ops.cpu.micro;

import java.util.Arrays;

/**
 * The number format of a product's operands. The narrow ones scale each pixel and each column of
 * weights to 16-bit integers, and sum exactly: a {@link NarrowingTile} turns each pixel into a row,
 * which a {@link NarrowProductTile} multiplies by weights that {@link #encode} has made. The last
 * word of a row or column is the float that undoes its scale. Lengths count 32-bit words.
 */
public enum Arithmetic {
  FLOAT32(1, 1),

  /** Scaled to a Euclidean norm, so that by Cauchy and Schwarz no sum overflows 32 bits. */
  INT16(2, 2),

  /**
   * The same sums by Winograd's inner product, {@code x a + y b = (x + b)(y + a) - x y - a b},
   * which trades every second multiplication for an addition. Within each four words, the first two
   * are {@code x} or {@code a} and the others {@code y} or {@code b}. The word before the last
   * holds the {@link #crossTerm}. So that the additions cannot overflow, no value passes half the
   * range.
   */
  INT16_WINOGRAD(8, 2),

  /**
   * For a matrix unit, which has no int16. Each value is scaled by the largest, and is 256 times
   * one signed byte plus another. Three of the four products are computed; that of the lower bytes
   * is no larger than the rounding in {@link #INT16}. A row has all upper bytes and then all lower
   * ones, and a column a line of each for every step.
   */
  INT8_X3(Arithmetic.STEP, 2);

  /** A pixel's norm in int16, a little short of the largest value to leave room for rounding. */
  public static final float PIXEL_NORM = 32_700;

  /** The largest value whose two signed bytes both fit. */
  public static final float LARGEST_OF_BYTES = 127 * 256 + 127;

  /** Products of bytes go through the depth in steps of a cache line. */
  public static final int STEP = 64;

  /** No deeper product is narrowed: its sums of bytes could overflow. */
  public static final int MAX_DEPTH = 1 << 16;

  private static final int HALF_THE_RANGE = Short.MAX_VALUE / 2;
  private static final int LINE = STEP / Integer.BYTES;

  private final int step;
  private final int valuesPerWord;

  Arithmetic(int step, int valuesPerWord) {
    this.step = step;
    this.valuesPerWord = valuesPerWord;
  }

  /** Whether it rounds more than float32 does. */
  public boolean isNarrow() {
    return this != FLOAT32;
  }

  /** Whether it is a form of {@link #INT16}. */
  public boolean hasShorts() {
    return this == INT16 || this == INT16_WINOGRAD;
  }

  /** How many blocks of output channels are best computed at once. */
  public int panelBlocks(MicroKernels kernels) {
    return this == INT8_X3 ? NarrowProductTile.MATRIX_BLOCKS : kernels.panelBlocks();
  }

  /** The widest panel. */
  public int maxPanelBlocks(MicroKernels kernels) {
    return this == INT8_X3 ? NarrowProductTile.MATRIX_BLOCKS : kernels.maxPanelBlocks();
  }

  /** The most pixels of a tile with so many blocks. */
  public int maxPixels(MicroKernels kernels, int blocks) {
    return switch (this) {
      case FLOAT32, INT16 -> kernels.accumulators() / blocks;
      // It takes two words of a pixel at once, and so needs more registers beside its sums.
      case INT16_WINOGRAD -> (kernels.accumulators() - 3) / blocks;
      case INT8_X3 -> NarrowProductTile.MATRIX_PIXELS;
    };
  }

  /** The depth that is multiplied, with the zeros that fill its last word or step. */
  public int paddedDepth(int depth) {
    return Math.multiplyExact(Math.ceilDiv(depth, step), step);
  }

  /** The length of one output channel's weights. */
  public int columnWords(int depth) {
    return paddedDepth(depth) / valuesPerWord
        + (isNarrow() ? 1 : 0)
        + (this == INT16_WINOGRAD ? 1 : 0);
  }

  /** From the upper bytes of a row to the lower ones, past what a whole vector writes too much. */
  public static int lowerBytesAt(int depth) {
    return Math.ceilDiv(depth + LINE + Integer.BYTES, STEP) * LINE;
  }

  /** From one row to the next: no multiple of four lines, lest rows share few sets of the cache. */
  public int rowWords(int depth) {
    int words = hasShorts() ? (Math.ceilDiv(depth, 2 * LINE) + 1) * LINE : 2 * lowerBytesAt(depth);
    return words % (4 * LINE) == 0 ? words + LINE : words;
  }

  /**
   * Writes {@link #columnWords} of a narrow arithmetic for one output channel's weights.
   *
   * @return false if a weight is not finite
   */
  public boolean encode(float[] weights, int from, int depth, int[] words, int at) {
    double squares = Double.MIN_NORMAL;
    float largest = Float.MIN_NORMAL;
    for (int k = from; k < from + depth; k++) {
      float size = Math.abs(weights[k]);
      squares += (double) size * size;
      largest = size > largest ? size : largest;
    }
    double scale = (this == INT16_WINOGRAD ? HALF_THE_RANGE : LARGEST_OF_BYTES) / (double) largest;
    if (hasShorts()) {
      // Rounding adds at most a half to each value, and so this to a norm.
      double rounding = Math.sqrt(depth) / 2;
      double norm = 0.999 * Integer.MAX_VALUE / (PIXEL_NORM + rounding) - rounding;
      scale = Math.min(scale, norm / Math.sqrt(squares));
    }
    int end = at + columnWords(depth) - 1;
    Arrays.fill(words, at, end, 0);
    if (hasShorts()) {
      encodeShorts(weights, from, depth, scale, words, at);
    } else {
      encodeBytes(weights, from, depth, scale, words, at);
    }
    if (this == INT16_WINOGRAD) {
      words[end - 1] = crossTerm(words, at, end - 1);
    }
    // The sums of bytes leave out the lowest 8 bits.
    words[end] = bits((float) ((hasShorts() ? 1 : 256) / scale));
    return Double.isFinite(squares);
  }

  /** What {@link #INT16_WINOGRAD} takes off again for a row or column: the sum of all x y. */
  public static int crossTerm(int[] words, int from, int end) {
    int sum = 0;
    for (int at = from; at < end; at += 4) {
      sum += pairProducts(words[at], words[at + 2]) + pairProducts(words[at + 1], words[at + 3]);
    }
    return sum;
  }

  private static int pairProducts(int a, int b) {
    return (short) a * (short) b + (a >> Short.SIZE) * (b >> Short.SIZE);
  }

  /** The bits of a weight; subnormal ones become 0, since many processors crawl on them. */
  private static int bits(float weight) {
    return Math.abs(weight) < Float.MIN_NORMAL && weight != 0 ? 0 : Float.floatToRawIntBits(weight);
  }

  /**
   * The sum's last bit is a unit. Unlike {@code Math.rint}, this is quick before it is compiled.
   */
  private static int nearest(double value) {
    return (int) Double.doubleToRawLongBits(value + 0x1.8p52);
  }

  private static void encodeShorts(
      float[] weights, int from, int depth, double scale, int[] words, int at) {
    for (int k = 0; k < depth; k++) {
      words[at + (k >> 1)] |=
          (nearest(weights[from + k] * scale) & 0xffff) << ((k & 1) * Short.SIZE);
    }
  }

  private static void encodeBytes(
      float[] weights, int from, int depth, double scale, int[] words, int at) {
    for (int k = 0; k < depth; k++) {
      int value = nearest(weights[from + k] * scale);
      int word = at + ((k + (k & -STEP)) >> 2);
      int shift = (k & 3) * Byte.SIZE;
      words[word] |= ((value + 128) >> Byte.SIZE & 0xff) << shift;
      words[word + LINE] |= (value & 0xff) << shift;
    }
  }
}
