package dev.oarlock.ops.support;

import dev.oarlock.core.TensorType;
import dev.oarlock.ops.shared.Checks;

/** The sizes and strides of a plain four-dimensional tensor, with its channels second or last. */
public record Image(int count, int channels, int height, int width, boolean channelsLast) {

  public static Image of(TensorType type, boolean channelsLast) {
    Checks.rank(4, type);
    return channelsLast
        ? new Image(type.dim(0), type.dim(3), type.dim(1), type.dim(2), true)
        : new Image(type.dim(0), type.dim(1), type.dim(2), type.dim(3), false);
  }

  /** The index of a pixel, where a plane is one channel of one picture. */
  public int index(int plane, int y, int x) {
    return channelsLast
        ? ((plane / channels * height + y) * width + x) * channels + plane % channels
        : (plane * height + y) * width + x;
  }
}
