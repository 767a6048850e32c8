package dev.oarlock.ops.cpu.shared;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.LimitExceededException;
import dev.oarlock.core.UnsupportedOperatorException;
import dev.oarlock.core.graph.Attributes;
import java.util.Arrays;

/** The strides, dilations and padding of a window. Axis 0 is the outermost, such as the height. */
public final class Sliding {
  /** Keeps all window arithmetic far from overflow. */
  private static final int MAX_ATTRIBUTE = 1 << 14;

  private final int[] strides;
  private final int[] dilations;
  private final int[] paddings;
  private final boolean same;

  /** A window along one axis of a certain input. Padding lies {@code before} the first element. */
  public record Axis(int input, int kernel, int stride, int dilation, int before, int output) {
    public int extent() {
      return (kernel - 1) * dilation + 1;
    }

    public Axis withOutput(int size) {
      return new Axis(input, kernel, stride, dilation, before, size);
    }

    /** The input position of an output's first tap. */
    public int start(int position) {
      return position * stride - before;
    }

    /** The first tap of an output that is not in the leading padding. */
    public int firstTap(int position) {
      return Math.min(kernel, Math.ceilDiv(Math.max(0, -start(position)), dilation));
    }

    /** How many of an output's taps are inside the input. */
    public int taps(int position) {
      return Math.max(
          0,
          Math.min(kernel, Math.ceilDiv(input - start(position), dilation)) - firstTap(position));
    }
  }

  /** Over the two axes of an image. */
  public Sliding(Attributes attributes) {
    this(attributes, 2);
  }

  public Sliding(Attributes attributes, int sides) {
    String algorithm = attributes.getChoice("padding_algorithm", "EXPLICIT", "SAME", "VALID");
    same = algorithm.equals("SAME");
    strides = checked(attributes, "strides", 1, sides);
    // Paddle drops the dilation along with the given padding.
    dilations = checked(same ? Attributes.NONE : attributes, "dilations", 1, sides);
    int[] given =
        checked(algorithm.equals("EXPLICIT") ? attributes : Attributes.NONE, "paddings", 0, sides);
    paddings = new int[2 * sides];
    for (int at = 0; at < paddings.length; at++) {
      paddings[at] = given[given.length == sides ? at / 2 : at];
    }
  }

  private static int[] checked(Attributes attributes, String name, int least, int sides) {
    int[] fallback = new int[sides];
    Arrays.fill(fallback, least);
    int[] values = attributes.getInts(name, fallback);
    boolean valid = values.length == sides || (values.length == 2 * sides && least == 0);
    for (int value : values) {
      valid &= value >= least && value <= MAX_ATTRIBUTE;
    }
    if (!valid) {
      throw new UnsupportedOperatorException(
          name
              + " is "
              + Arrays.toString(values)
              + ", but must be "
              + sides
              + " numbers from "
              + least
              + " to "
              + MAX_ATTRIBUTE);
    }
    return values;
  }

  public int stride(int axis) {
    return strides[axis];
  }

  public int dilation(int axis) {
    return dilations[axis];
  }

  /** Whether windows of this size lie side by side, with no gap, overlap or padding. */
  public boolean tiles(int height, int width) {
    return strides[0] == height
        && strides[1] == width
        && (dilations[0] == 1 || height == 1)
        && (dilations[1] == 1 || width == 1)
        && Arrays.equals(paddings, new int[4]);
  }

  /** For a convolution, whose window must fit into the padded input. */
  public Axis convolve(int axis, int input, int kernel) {
    Axis window = pool(axis, input, kernel, false);
    if (window.extent() > input + padding(axis, input, kernel)) {
      throw tooSmall(input, window.extent());
    }
    return window;
  }

  /** For pooling, where Paddle's division towards zero lets a window overhang the input. */
  public Axis pool(int axis, int input, int kernel, boolean ceil) {
    long slack = input + padding(axis, input, kernel) - extent(axis, kernel);
    return axis(axis, input, kernel, (slack + (ceil ? strides[axis] - 1 : 0)) / strides[axis] + 1);
  }

  /** For a transposed convolution, before any output padding. */
  public Axis spread(int axis, int input, int kernel) {
    return axis(
        axis,
        input,
        kernel,
        (input - 1L) * strides[axis] + extent(axis, kernel) - padding(axis, input, kernel));
  }

  private Axis axis(int axis, int input, int kernel, long output) {
    if (Math.max(Math.max(input, output), extent(axis, kernel)) > Integer.MAX_VALUE / 4) {
      throw new LimitExceededException(
          "a window of " + kernel + " over " + input + " elements is too large");
    }
    if (output < 1 || input < 1 || kernel < 1) {
      throw tooSmall(input, extent(axis, kernel));
    }
    int before = same ? (int) padding(axis, input, kernel) / 2 : paddings[2 * axis];
    return new Axis(input, kernel, strides[axis], dilations[axis], before, (int) output);
  }

  private long extent(int axis, int kernel) {
    return (kernel - 1L) * dilations[axis] + 1;
  }

  private long padding(int axis, int input, int kernel) {
    return same
        ? Math.max(0, (Math.ceilDiv(input, strides[axis]) - 1L) * strides[axis] + kernel - input)
        : (long) paddings[2 * axis] + paddings[2 * axis + 1];
  }

  private static BadInputException tooSmall(int input, long extent) {
    return new BadInputException("a side of " + input + " is too small for a window of " + extent);
  }
}
