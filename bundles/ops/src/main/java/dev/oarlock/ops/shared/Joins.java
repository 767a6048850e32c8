package dev.oarlock.ops.shared;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Call;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.IntStream;

/** Tensors side by side along an axis: the shape of the whole, and copies in either direction. */
public final class Joins {
  private Joins() {}

  /** The type of parts that are joined along an axis that they have. */
  public static TensorType concatenated(List<TensorType> parts, long axis) {
    TensorType first = parts.getFirst();
    int along = first.axis(axis);
    long total = 0;
    for (TensorType part : parts) {
      if (Checks.of(first.dataType(), part).rank() != first.rank()
          || !Shapes.resized(part, along, first.dim(along)).hasShapeOf(first)) {
        throw new BadInputException(
            first + " and " + part + " cannot be joined along axis " + axis);
      }
      total += part.dim(along);
    }
    return Shapes.resized(first, along, total);
  }

  /** The same along a new axis. */
  public static TensorType stacked(List<TensorType> parts, long axis) {
    return concatenated(parts.stream().map(part -> Shapes.inserted(part, axis, 1)).toList(), axis);
  }

  /** Copies the parts into the whole. */
  public static void join(Call call, List<Tensor> parts, Tensor whole, long axis) {
    copy(call, parts, whole, axis, true);
  }

  /** Cuts the first input into so many outputs. */
  public static void split(Call call, int count, long axis) {
    List<Tensor> parts = IntStream.range(0, count).mapToObj(call::output).toList();
    copy(call, parts, call.input(0), axis, false);
  }

  private static void copy(
      Call call, List<Tensor> parts, Tensor whole, long axis, boolean joining) {
    int rows = whole.type().size(0, whole.type().axis(axis));
    if (rows == 0) {
      return;
    }
    Ranges.forEach(
        call,
        rows,
        whole.size() / rows,
        (from, to) -> {
          long position = whole.type().byteSize() / rows * from;
          for (int row = from; row < to; row++) {
            for (Tensor part : parts) {
              long bytes = part.type().byteSize() / rows;
              if (joining) {
                MemorySegment.copy(part.memory(), row * bytes, whole.memory(), position, bytes);
              } else {
                MemorySegment.copy(whole.memory(), position, part.memory(), row * bytes, bytes);
              }
              position += bytes;
            }
          }
        });
  }
}
