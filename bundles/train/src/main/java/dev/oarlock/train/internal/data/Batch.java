package dev.oarlock.train.internal.data;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.ops.shared.Shapes;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Samples, one after another. */
public record Batch(Map<String, Tensor> inputs, Tensor labels) {
  public static Batch of(List<String> names, List<Sample> samples) {
    Map<String, Tensor> inputs = new HashMap<>();
    for (int at = 0; at < names.size(); at++) {
      int input = at;
      inputs.put(
          names.get(at),
          joined(samples.stream().map(sample -> sample.inputs().get(input)).toList()));
    }
    return new Batch(inputs, joined(samples.stream().map(Sample::label).toList()));
  }

  public int rows() {
    return labels.type().dim(0);
  }

  private static Tensor joined(List<Tensor> rows) {
    TensorType type = rows.getFirst().type();
    Tensor whole = Tensor.zeros(Shapes.resized(type, 0, rows.size()));
    for (int row = 0; row < rows.size(); row++) {
      if (!rows.get(row).type().equals(type)) {
        throw new BadInputException(
            "one sample is %s and another %s, but a batch needs them alike"
                .formatted(type, rows.get(row)));
      }
      MemorySegment.copy(
          rows.get(row).memory(), 0, whole.memory(), row * type.byteSize(), type.byteSize());
    }
    return whole;
  }
}
