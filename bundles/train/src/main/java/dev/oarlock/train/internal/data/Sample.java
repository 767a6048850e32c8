package dev.oarlock.train.internal.data;

import dev.oarlock.core.Tensor;
import java.util.List;

/** One row of a batch. Each tensor's first axis has the size 1. */
public record Sample(List<Tensor> inputs, Tensor label) {
  static Sample ofClass(List<Tensor> inputs, long label) {
    return new Sample(inputs, Tensor.of(new long[] {label}, 1));
  }

  long bytes() {
    return inputs.stream().mapToLong(input -> input.type().byteSize()).sum();
  }
}
