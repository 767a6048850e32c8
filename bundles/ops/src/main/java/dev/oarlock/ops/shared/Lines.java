package dev.oarlock.ops.shared;

import dev.oarlock.core.TensorType;

/** The lines of a tensor along one axis: each has so many elements, {@code step} apart. */
public record Lines(int count, int length, int step) {
  /** A tensor of rank 0 counts as one line of one element. */
  public static Lines of(TensorType tensor, long axis) {
    TensorType type = Shapes.withAnAxis(tensor);
    int along = type.axis(axis);
    int step = type.size(along + 1, type.rank());
    return new Lines(type.size(0, along) * step, type.dim(along), step);
  }

  /** The index of a line's first element. */
  public int start(int line) {
    return line / step * length * step + line % step;
  }

  /** The index of the element at a position of a line. */
  public int index(int line, int position) {
    return start(line) + position * step;
  }
}
