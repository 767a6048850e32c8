package dev.oarlock.spark;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.DataType;
import dev.oarlock.core.OarlockException;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorInfo;
import dev.oarlock.core.io.Npy;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** Turns the value in one row into a model's inputs. */
final class Cells {
  private Cells() {}

  static Map<String, Tensor> inputs(@Nullable Object cell, List<TensorInfo> declared) {
    List<String> names = declared.stream().map(TensorInfo::name).toList();
    if (!(cell instanceof Row) && declared.size() != 1) {
      throw new BadInputException("the model needs a struct with the fields " + names);
    }
    Map<String, Tensor> inputs = new HashMap<>();
    for (TensorInfo input : declared) {
      try {
        inputs.put(
            input.name(),
            fitted(
                tensor(cell instanceof Row struct ? field(struct, input.name()) : cell, input),
                input));
      } catch (OarlockException e) {
        throw e.at("input '" + input.name() + "'");
      }
    }
    return inputs;
  }

  private static @Nullable Object field(Row struct, String name) {
    List<String> fields = List.of(struct.schema().fieldNames());
    if (!fields.contains(name)) {
      throw new BadInputException("the struct has only the fields " + fields);
    }
    return struct.get(fields.indexOf(name));
  }

  private static Tensor tensor(@Nullable Object value, TensorInfo input) {
    if (!(value instanceof byte[] npy)) {
      return NestedArrays.read(value, input.dataType().orElse(DataType.FLOAT32));
    }
    try {
      return Npy.read(new ByteArrayInputStream(npy), npy.length);
    } catch (IOException e) {
      throw new BadInputException("it is damaged: " + e.getMessage(), e);
    }
  }

  /** A row is usually one sample, without the batch's axis and often flat; and one sequence. */
  private static Tensor fitted(Tensor tensor, TensorInfo input) {
    long[] given = Arrays.stream(tensor.shape()).asLongStream().toArray();
    long[] shape = input.shape().map(declared -> shape(given, declared)).orElse(given);
    Tensor shaped = Tensor.wrap(tensor.type().withShape(shape), tensor.memory());
    return input.lodLevel() == 1 && shape.length > 0
        ? shaped.withLod(List.of(List.of(0, (int) shape[0])))
        : shaped;
  }

  private static long[] shape(long[] given, List<Long> declared) {
    if (given.length == 1
        && declared.size() > 1
        && declared.stream().skip(1).allMatch(size -> size > 0)) {
      long[] shape = declared.stream().mapToLong(size -> size).toArray();
      long sample = Arrays.stream(shape).skip(1).reduce(1, (left, right) -> left * right);
      if (given[0] > 0 && given[0] % sample == 0) {
        shape[0] = given[0] / sample;
        return shape;
      }
      if (declared.size() > 2) {
        throw new BadInputException(
            "it has " + given[0] + " values, but a sample of " + declared + " has " + sample);
      }
    }
    return given.length + 1 == declared.size()
        ? LongStream.concat(LongStream.of(1), Arrays.stream(given)).toArray()
        : given;
  }
}
