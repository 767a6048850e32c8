package dev.oarlock.spark;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;

/** Reads Spark's arrays of arrays of numbers into a tensor. */
final class NestedArrays {
  private final Tensor tensor;
  private int filled;

  private NestedArrays(Tensor tensor) {
    this.tensor = tensor;
  }

  static Tensor read(@Nullable Object value, DataType type) {
    IntStream.Builder sizes = IntStream.builder();
    for (Object first = value;
        first instanceof Seq<?> array;
        first = array.isEmpty() ? null : array.head()) {
      sizes.add(array.size());
    }
    int[] shape = sizes.build().toArray();
    // Checked first: a ragged row must not reserve what its first elements promise.
    requireShape(value, shape, 0);
    NestedArrays reader = new NestedArrays(Tensor.zeros(TensorType.of(type, shape)));
    reader.fill(value);
    return reader.tensor;
  }

  private static void requireShape(@Nullable Object value, int[] shape, int axis) {
    if (value == null) {
      throw new BadInputException(axis == 0 ? "it is null" : "it holds a null");
    }
    if (value instanceof Seq<?> array) {
      if (axis == shape.length || array.size() != shape[axis]) {
        throw new BadInputException("its arrays differ in length along axis " + axis);
      }
      for (var elements = array.iterator(); elements.hasNext(); ) {
        requireShape(elements.next(), shape, axis + 1);
      }
    }
  }

  private void fill(@Nullable Object value) {
    switch (value) {
      case Seq<?> array -> {
        for (var elements = array.iterator(); elements.hasNext(); ) {
          fill(elements.next());
        }
      }
      case Number number -> add(number);
      case Boolean truth -> add(truth ? 1 : 0);
      case null, default ->
          throw new BadInputException(
              "it holds a "
                  + (value == null ? null : value.getClass().getSimpleName())
                  + ", but must hold numbers or the bytes of a .npy file");
    }
  }

  private void add(Number number) {
    if (tensor.dataType().isFloating()) {
      tensor.setDouble(filled, number.doubleValue());
    } else {
      tensor.setLong(filled, number.longValue());
      if (tensor.getDouble(filled) != number.doubleValue()) {
        throw new BadInputException("it holds " + number + ", which is no " + tensor.dataType());
      }
    }
    filled++;
  }
}
