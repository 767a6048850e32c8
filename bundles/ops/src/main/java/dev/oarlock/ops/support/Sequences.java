package dev.oarlock.ops.support;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.TensorType;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** The rows of a LoD tensor. */
public final class Sequences {
  private Sequences() {}

  public static int count(TensorType type) {
    return starts(type).size() - 1;
  }

  /** The elements of one row. */
  public static int width(TensorType type) {
    return type.size(1, type.rank());
  }

  /** Something for each sequence, from its first row and its end. */
  public static <T> List<T> each(List<Integer> starts, BiFunction<Integer, Integer, T> function) {
    return IntStream.range(1, starts.size())
        .mapToObj(end -> function.apply(starts.get(end - 1), starts.get(end)))
        .toList();
  }

  /** The rows between each offset and the next. */
  public static int[] lengths(List<Integer> starts) {
    return IntStream.range(1, starts.size())
        .map(end -> starts.get(end) - starts.get(end - 1))
        .toArray();
  }

  /**
   * How far each row is from its sequence's first row, or last. Without offsets, time is axis 1.
   */
  public static int[] timesOfRows(TensorType type, boolean fromEnd) {
    IntStream lengths =
        type.lod().isEmpty()
            ? IntStream.range(0, type.dim(0)).map(_ -> type.dim(1))
            : Arrays.stream(lengths(starts(type)));
    return lengths
        .flatMap(length -> IntStream.range(0, length).map(at -> fromEnd ? length - 1 - at : at))
        .toArray();
  }

  /** Where each sequence begins, and last where they end. */
  public static List<Integer> starts(TensorType type) {
    if (type.lod().isEmpty()) {
      throw new BadInputException(
          "found " + type + " without sequence offsets; give them with --lod or withLod");
    }
    return type.lod().getLast();
  }
}
