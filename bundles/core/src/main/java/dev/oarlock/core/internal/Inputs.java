package dev.oarlock.core.internal;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.Datum;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorInfo;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Holds a caller's tensors against what the model declares. */
final class Inputs {
  private Inputs() {}

  /** The tensors in the graph's order. Sizes are not compared, since they are only hints. */
  static List<Datum> checked(List<Value> declared, Map<String, Tensor> given) {
    List<String> names = new ArrayList<>();
    for (Value input : declared) {
      names.add(input.name());
    }
    for (String name : given.keySet()) {
      if (!names.contains(name)) {
        throw new BadInputException(
            "the model has no input '" + name + "'; its inputs are " + names);
      }
    }
    List<Datum> ordered = new ArrayList<>();
    for (Value input : declared) {
      Tensor tensor = given.get(input.name());
      if (tensor == null) {
        throw new BadInputException(
            "input '" + input + "' is missing; the model expects " + input.info().describeType());
      }
      check(input.info(), tensor.type());
      ordered.add(tensor);
    }
    return ordered;
  }

  private static void check(TensorInfo expected, TensorType found) {
    if (expected.dataType().orElse(found.dataType()) != found.dataType()) {
      throw mismatch(expected, "type " + found.dataType(), expected.describeType());
    }
    int rank = expected.shape().isPresent() ? expected.shape().get().size() : found.rank();
    if (rank != found.rank()) {
      throw mismatch(
          expected,
          "rank " + found.rank() + " (" + found + ")",
          "rank " + rank + " (" + expected.describeType() + ")");
    }
  }

  private static BadInputException mismatch(TensorInfo input, String found, String expected) {
    return new BadInputException(
        "input '" + input.name() + "' has " + found + ", but the model expects " + expected);
  }
}
