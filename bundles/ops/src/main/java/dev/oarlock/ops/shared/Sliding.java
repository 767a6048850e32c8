package dev.oarlock.ops.shared;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.LimitExceededException;
import dev.oarlock.core.UnsupportedOperatorException;
import dev.oarlock.core.op.Attribute.OneOf;
import java.util.Arrays;

/** The strides, dilations and padding of a window. Axis 0 is the outermost, such as the height. */
public record Sliding(
    @OneOf({"EXPLICIT", "SAME", "VALID"}) String paddingAlgorithm,
    int[] strides,
    int[] dilations,
    int[] paddings) {
  /** Keeps all window arithmetic far from overflow. */
  private static final int MAX_ATTRIBUTE = 1 << 14;

  /** A window along one axis of a certain input. Padding lies {@code before} the first element. */
  public record Axis(int input, int kernel, int stride, int dilation, int before, int output) {
    /** How many inputs lie from the first tap to the last. */
    public int extent() {
      return (kernel - 1) * dilation + 1;
    }

    /** The same window, with another number of outputs. */
    public Axis withOutput(int size) {
      return new Axis(input, kernel, stride, dilation, before, size);
    }

    /** Whether the windows of a transposed convolution fill its output, with no gap or overlap. */
    public boolean liesSideBySide() {
      return stride == kernel && extent() == kernel && before == 0 && output == input * kernel;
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

  /** Drops what the padding algorithm overrules. With SAME, Paddle drops the dilation too. */
  public Sliding {
    dilations = paddingAlgorithm.equals("SAME") ? new int[0] : dilations;
    paddings = paddingAlgorithm.equals("EXPLICIT") ? paddings : new int[0];
  }

  /** Refuses lists that do not fit so many axes. Its operator calls this when it is made. */
  public void check(int sides) {
    check("strides", strides, 1, sides);
    check("dilations", dilations, 1, sides);
    check("paddings", paddings, 0, sides);
  }

  private static void check(String name, int[] values, int least, int sides) {
    boolean valid =
        values.length == 0 || values.length == sides || (values.length == 2 * sides && least == 0);
    for (int value : values) {
      valid &= value >= least && value <= MAX_ATTRIBUTE;
    }
    if (!valid) {
      throw new UnsupportedOperatorException(
          "%s is %s, but must be %d numbers from %d to %d"
              .formatted(name, Arrays.toString(values), sides, least, MAX_ATTRIBUTE));
    }
  }

  /** How far neighbouring windows are apart. */
  public int stride(int axis) {
    return strides.length == 0 ? 1 : strides[axis];
  }

  /** How far neighbouring taps are apart. */
  public int dilation(int axis) {
    return dilations.length == 0 ? 1 : dilations[axis];
  }

  private boolean isSame() {
    return paddingAlgorithm.equals("SAME");
  }

  /** The padding before an axis (0) or after it (1). Up to three numbers each serve both ends. */
  private int given(int axis, int end) {
    return paddings.length == 0 ? 0 : paddings[paddings.length > 3 ? 2 * axis + end : axis];
  }

  /** Whether windows of this size lie side by side, with no gap, overlap or padding. */
  public boolean tiles(int height, int width) {
    return stride(0) == height
        && stride(1) == width
        && (dilation(0) == 1 || height == 1)
        && (dilation(1) == 1 || width == 1)
        && Arrays.equals(paddings, new int[paddings.length]);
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
    return axis(axis, input, kernel, (slack + (ceil ? stride(axis) - 1 : 0)) / stride(axis) + 1);
  }

  /** For a transposed convolution, before any output padding. */
  public Axis spread(int axis, int input, int kernel) {
    return axis(
        axis,
        input,
        kernel,
        (input - 1L) * stride(axis) + extent(axis, kernel) - padding(axis, input, kernel));
  }

  private Axis axis(int axis, int input, int kernel, long output) {
    if (Math.max(Math.max(input, output), extent(axis, kernel)) > Integer.MAX_VALUE / 4) {
      throw new LimitExceededException(
          "a window of " + kernel + " over " + input + " elements is too large");
    }
    if (output < 1 || input < 1 || kernel < 1) {
      throw tooSmall(input, extent(axis, kernel));
    }
    int before = isSame() ? (int) padding(axis, input, kernel) / 2 : given(axis, 0);
    return new Axis(input, kernel, stride(axis), dilation(axis), before, (int) output);
  }

  private long extent(int axis, int kernel) {
    return (kernel - 1L) * dilation(axis) + 1;
  }

  private long padding(int axis, int input, int kernel) {
    return isSame()
        ? Math.max(0, (Math.ceilDiv(input, stride(axis)) - 1L) * stride(axis) + kernel - input)
        : (long) given(axis, 0) + given(axis, 1);
  }

  private static BadInputException tooSmall(int input, long extent) {
    return new BadInputException("a side of " + input + " is too small for a window of " + extent);
  }
}
