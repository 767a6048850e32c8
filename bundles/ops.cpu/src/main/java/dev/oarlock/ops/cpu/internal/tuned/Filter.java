package dev.oarlock.ops.cpu.internal.tuned;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.ops.cpu.micro.ProductTile;
import dev.oarlock.ops.epilogue.Chain;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A convolution's weights, read as those of a dense one: absent between different groups. */
public final class Filter {
  private final Weights weights;
  private final int groups;
  private final int inputs;
  private final int outputs;
  private final int height;
  private final int width;
  private final boolean transposed;
  private final boolean readsLevels;
  private volatile @Nullable Survey survey;

  /**
   * What one pass over a dense filter that is not transposed finds.
   *
   * @param scale the factor of each output
   * @param largest the greatest size among each input's scaled weights, or NaN
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Survey(float[] scale, float[] largest, boolean hasZeros) {}

  /** Takes [out, in / groups, h, w], or for a transposed convolution [in, out / groups, h, w]. */
  public Filter(Tensor tensor, int groups, boolean transposed) {
    this(tensor, groups, transposed, false);
  }

  /** The same, for a layer whose input may have been rounded to a few fixed levels. */
  public Filter(Tensor tensor, int groups, boolean transposed, boolean readsLevels) {
    this(Weights.of(tensor), tensor.type(), groups, transposed, readsLevels);
  }

  private Filter(
      Weights weights, TensorType type, int groups, boolean transposed, boolean readsLevels) {
    this.weights = weights;
    this.readsLevels = readsLevels;
    this.groups = groups;
    this.transposed = transposed;
    this.inputs = transposed ? type.dim(0) : type.dim(1) * groups;
    this.outputs = transposed ? type.dim(1) * groups : type.dim(0);
    this.height = type.dim(2);
    this.width = type.dim(3);
  }

  /** One that is being trained. It has no values: its layer finds them packed in each job. */
  public static Filter trainable(TensorType type, int groups, boolean transposed) {
    return new Filter(Weights.NONE, type, groups, transposed, false);
  }

  boolean readsLevels() {
    return readsLevels;
  }

  boolean isTrainable() {
    return weights.size() == 0;
  }

  public int groups() {
    return groups;
  }

  public int inputs() {
    return inputs;
  }

  public int outputs() {
    return outputs;
  }

  public int height() {
    return height;
  }

  public int width() {
    return width;
  }

  boolean isTransposed() {
    return transposed;
  }

  /** The arithmetic for one pixel of the smaller side of the convolution. */
  long flopsPerPixel() {
    return 2L * outputs * (inputs / groups) * height * width;
  }

  /** For a matrix that is made of it in the way that the words describe. */
  Matrix.Origin origin(float[] scale, String use) {
    int[] sizes = {groups, inputs, outputs, height, width, transposed ? 1 : 0};
    return new Matrix.Origin(weights, scale, Arrays.toString(sizes) + use);
  }

  /** See {@link Weights#canTake}. Where Winograd's guard may ask too, one pass serves both. */
  boolean canTake(float[] scale) {
    if (isTrainable()) {
      return false;
    } else if (groups > 1 || transposed || height * width == 1) {
      return weights.canTake(scale);
    }
    return Weights.largest(scale, scale.length) <= 1
        || Float.isFinite(Weights.largest(survey(scale).largest, inputs));
  }

  Survey survey(float[] scale) {
    Survey known = survey;
    if (known != null && Arrays.equals(known.scale, scale)) {
      return known;
    }
    int taps = height * width;
    float[] row = new float[inputs * taps];
    int[] sizes = new int[row.length];
    boolean hasZeros = false;
    for (int output = 0; output < outputs; output++) {
      weights.copy(output * row.length, row.length, row);
      hasZeros |= raise(sizes, row, Chain.at(scale, output));
    }
    weights.release();
    float[] largest = new float[inputs];
    for (int at = 0; at < sizes.length; at++) {
      largest[at / taps] = Math.max(largest[at / taps], Float.intBitsToFloat(sizes[at]));
    }
    known = new Survey(scale, largest, hasZeros);
    survey = known;
    return known;
  }

  /** Raises each size, as bits, to that of its scaled weight. Tells whether any weight is 0. */
  private static boolean raise(int[] sizes, float[] row, float factor) {
    boolean hasZeros = false;
    for (int at = 0; at < row.length; at++) {
      hasZeros |= row[at] == 0;
      sizes[at] =
          Math.max(sizes[at], Float.floatToRawIntBits(row[at] * factor) & Integer.MAX_VALUE);
    }
    return hasZeros;
  }

  /** The 1x1 filter that computes, for each tap in turn, all output channels. */
  public Filter withTapsAsChannels() {
    int channels = height * width * outputs;
    float[] folded = new float[channels * inputs];
    for (int channel = 0; channel < channels; channel++) {
      int tap = channel / outputs;
      read(channel % outputs, tap / width, tap % width, 0, inputs, 1, folded, channel * inputs);
    }
    return new Filter(Tensor.of(folded, channels, inputs, 1, 1), 1, false);
  }

  /** Reads one tap of an output channel for a range of input channels, times a factor. */
  void read(
      int output, int y, int x, int firstInput, int count, float factor, float[] into, int at) {
    int groupInputs = inputs / groups;
    int groupOutputs = outputs / groups;
    int groupStart = output / groupOutputs * groupInputs;
    int taps = height * width;
    int step = transposed ? groupOutputs * taps : taps;
    int origin =
        (transposed ? groupStart * groupOutputs + output % groupOutputs : output * groupInputs)
                * taps
            + y * width
            + x;
    int first = Math.max(0, groupStart - firstInput);
    int end = Math.min(count, groupStart + groupInputs - firstInput);
    if (end - first < count) {
      Arrays.fill(into, at, at + count, ProductTile.ABSENT);
    }
    int from = origin + (firstInput + first - groupStart) * step;
    weights.gather(from, step, end - first, factor, into, at + first);
  }
}
