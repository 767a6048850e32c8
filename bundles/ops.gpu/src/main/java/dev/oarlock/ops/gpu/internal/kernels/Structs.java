package dev.oarlock.ops.gpu.internal.kernels;

import dev.oarlock.core.LimitExceededException;
import dev.oarlock.core.TensorType;
import dev.oarlock.ops.shared.Sliding;
import dev.oarlock.ops.shared.Walk;
import java.util.Arrays;

/** The structs of {@code layout.cuh}, as the integers that they consist of. */
final class Structs {
  /** The elements that one thread takes in {@code quads.cuh}. */
  static final int QUAD = 4;

  private static final int MAX_RANK = 8;

  /** The sizes and strides of a batch of pictures. */
  record Image(
      int count,
      int channels,
      int height,
      int width,
      int pictureStep,
      int channelStep,
      int rowStep,
      int pixelStep) {
    static Image of(TensorType type, boolean channelsLast) {
      int picture = type.size(1, 4);
      int outer = type.size(2, 4);
      int inner = type.dim(3);
      return channelsLast
          ? new Image(type.dim(0), inner, type.dim(1), type.dim(2), picture, 1, outer, inner)
          : new Image(type.dim(0), type.dim(1), type.dim(2), inner, picture, outer, inner, 1);
    }

    Image withChannels(int fewer) {
      return new Image(count, fewer, height, width, pictureStep, channelStep, rowStep, pixelStep);
    }

    int[] struct() {
      return join(
          new int[] {count},
          divisors(channels, height, width),
          new int[] {pictureStep, channelStep, rowStep, pixelStep});
    }
  }

  private Structs() {}

  /** A zero may stand where nothing is divided. */
  static int[] divisors(int... values) {
    return Arrays.stream(values)
        .flatMap(
            value -> {
              long divisor = Math.max(1, value);
              int shift = Long.SIZE - Long.numberOfLeadingZeros(divisor - 1);
              long multiplier = (((1L << shift) - divisor) << Integer.SIZE) / divisor + 1;
              return Arrays.stream(new int[] {value, (int) multiplier, shift});
            })
        .toArray();
  }

  /** For a walk over two tensors. */
  static int[] layout(Walk walk) {
    int rank = walk.shape().length;
    if (rank > MAX_RANK) {
      throw new LimitExceededException(
          "it needs " + rank + " separate axes; the limit on the GPU is " + MAX_RANK);
    }
    return join(
        new int[] {rank},
        divisors(Arrays.copyOf(walk.shape(), MAX_RANK)),
        Arrays.copyOf(walk.strides(0), MAX_RANK),
        Arrays.copyOf(walk.strides(1), MAX_RANK));
  }

  static int[] image(TensorType type, boolean channelsLast) {
    return Image.of(type, channelsLast).struct();
  }

  /** A transposed window is one that goes backwards over an input with gaps. */
  static int[] window(Sliding.Axis axis, boolean transposed) {
    return transposed
        ? join(
            new int[] {axis.kernel(), 1, -axis.dilation(), -axis.before()}, divisors(axis.stride()))
        : join(
            new int[] {axis.kernel(), axis.stride(), axis.dilation(), axis.before()}, divisors(1));
  }

  static int[] flags(boolean... values) {
    int[] flags = new int[values.length];
    Arrays.setAll(flags, at -> values[at] ? 1 : 0);
    return flags;
  }

  static int[] join(int[]... parts) {
    return Arrays.stream(parts).flatMapToInt(Arrays::stream).toArray();
  }
}
