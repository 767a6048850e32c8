package dev.oarlock.ops.cpu.internal.window;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.BadModelException;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.graph.Attributes;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.cpu.internal.support.Volume;
import dev.oarlock.ops.cpu.shared.Checks;
import dev.oarlock.ops.cpu.shared.Sliding;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The shapes of a convolution of some rank, plain or transposed, and its step by unfolding. */
public final class Convolving {
  public final boolean transposed;
  public final Sliding sliding;
  public final int groups;
  public final boolean channelsLast;
  private final int sides;
  private final int[] outputPadding;

  public Convolving(Node node, int sides) {
    Attributes attributes = node.attributes();
    this.sides = sides;
    transposed = node.operator().endsWith("transpose");
    sliding = new Sliding(attributes, sides);
    groups = Checks.positive(attributes, "groups");
    channelsLast = Checks.channelsLast(attributes);
    outputPadding = Arrays.copyOf(attributes.getInts("output_padding"), sides);
  }

  public boolean padsOutput() {
    return !Arrays.equals(outputPadding, new int[sides]);
  }

  /** The output size is empty unless the model gives one. */
  public Sliding.Axis along(TensorType filter, long[] outputSize, int axis, int input) {
    if (!transposed) {
      return sliding.convolve(axis, input, filter.dim(2 + axis));
    }
    Sliding.Axis least = sliding.spread(axis, input, filter.dim(2 + axis));
    long extra =
        outputSize.length == sides ? outputSize[axis] - least.output() : outputPadding[axis];
    if (extra < 0 || extra >= Math.max(least.stride(), least.dilation())) {
      throw new BadInputException(
          "an input of " + input + " cannot give an output of " + (least.output() + extra));
    }
    return least.withOutput(least.output() + (int) extra);
  }

  public boolean isWellFormed(TensorType filter) {
    return filter.rank() == sides + 2
        && filter.size() > 0
        && filter.dim(0) % groups == 0
        && (long) filter.dim(1) * groups <= Integer.MAX_VALUE;
  }

  Taps taps(TensorType x, TensorType filter, long[] outputSize) {
    if (!isWellFormed(filter)) {
      throw new BadModelException("a filter of " + filter + " does not fit " + groups + " groups");
    }
    Volume in = Volume.of(Checks.of(Checks.floating(filter).dataType(), x), sides, channelsLast);
    Checks.channels(transposed ? filter.dim(0) : filter.dim(1) * groups, in.channels());
    List<Sliding.Axis> axes = new ArrayList<>();
    for (int axis = 0; axis < sides; axis++) {
      axes.add(along(filter, outputSize, axis, in.side(axis)));
    }
    return new Taps(in, axes, transposed);
  }

  public TensorType result(TensorType x, TensorType filter, long[] outputSize) {
    Taps taps = taps(x, filter, outputSize);
    return taps.in()
        .resized(
            transposed ? (long) filter.dim(1) * groups : filter.dim(0),
            axis -> taps.axes().get(axis).output());
  }

  /** Of the first input with the second. */
  public Step plan(Planning planning, long[] outputSize) {
    Taps taps = taps(planning.type(0), planning.type(1), outputSize);
    return new Unfolded(planning, taps.in(), taps, 1, groups, transposed);
  }
}
