package dev.oarlock.ops.shared;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.TensorType;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;

/** Arithmetic on dimensions. */
public final class Shapes {
  private Shapes() {}

  /** NumPy's rule. */
  public static int[] broadcast(int[] left, int[] right) {
    int[] shape = new int[Math.max(left.length, right.length)];
    for (int back = 1; back <= shape.length; back++) {
      int a = back <= left.length ? left[left.length - back] : 1;
      int b = back <= right.length ? right[right.length - back] : 1;
      if (a != b && a != 1 && b != 1) {
        throw new BadInputException(
            "the shapes %s and %s cannot be broadcast together"
                .formatted(Arrays.toString(left), Arrays.toString(right)));
      }
      shape[shape.length - back] = a == 1 ? b : a;
    }
    return shape;
  }

  /** The row-major strides; 0 along an axis of size 1. */
  public static int[] strides(int[] shape) {
    return broadcastStrides(shape, shape.length);
  }

  /**
   * The row-major strides as seen from a shape of this rank: 0 along each axis that is repeated.
   */
  public static int[] broadcastStrides(int[] shape, int rank) {
    int[] strides = new int[rank];
    int stride = 1;
    for (int back = 1; back <= shape.length; back++) {
      strides[rank - back] = shape[shape.length - back] == 1 ? 0 : stride;
      stride *= shape[shape.length - back];
    }
    return strides;
  }

  /** The same sizes as longs, to compute with before a type checks them. */
  public static long[] widen(int[] shape) {
    long[] wide = new long[shape.length];
    for (int axis = 0; axis < shape.length; axis++) {
      wide[axis] = shape[axis];
    }
    return wide;
  }

  /** The type with another size along one axis. */
  public static TensorType resized(TensorType type, int axis, long size) {
    long[] shape = widen(type.shape());
    shape[axis] = size;
    return type.withShape(shape);
  }

  /** The type with a new axis, which may be counted from the end of the new shape. */
  public static TensorType inserted(TensorType type, long axis, int size) {
    int position = type.withShape(new int[type.rank() + 1]).axis(axis);
    int[] shape = Arrays.copyOf(type.shape(), type.rank() + 1);
    System.arraycopy(shape, position, shape, position + 1, type.rank() - position);
    shape[position] = size;
    return type.withShape(shape);
  }

  /** The type without some axes. */
  public static TensorType without(TensorType type, IntPredicate dropped) {
    int[] shape = new int[type.rank()];
    int rank = 0;
    for (int axis = 0; axis < type.rank(); axis++) {
      if (!dropped.test(axis)) {
        shape[rank++] = type.dim(axis);
      }
    }
    return type.withShape(Arrays.copyOf(shape, rank));
  }

  /** Before Paddle 2.5 a single number had the shape [1], and programs of then count on that. */
  public static TensorType withAnAxis(TensorType type) {
    return type.rank() == 0 ? type.withShape(1) : type;
  }

  /** The set of some axes of the type, which may count from the end. */
  public static BitSet axes(TensorType type, long[] axes) {
    BitSet chosen = new BitSet();
    for (long axis : axes) {
      chosen.set(type.axis(axis));
    }
    return chosen;
  }

  /** Where part {@code index} begins, when {@code total} things are cut into even parts. */
  public static int cut(int total, int parts, int index) {
    return (int) ((long) total * index / parts);
  }
}
