package dev.oarlock.ops.cpu.internal.tuned;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.weights.MappedWeights;
import dev.oarlock.ops.cpu.micro.Grid;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** A layer's float32 weights as the model has them, read where they lie: on the heap, or mapped. */
final class Weights {
  static final Weights NONE = new Weights(new float[0]);

  private static final int RUN = 4096;

  /** Null if they are mapped. An array is much the quicker until the loops are compiled. */
  private final float @Nullable [] array;

  private final MemorySegment memory;

  private Weights(float[] array) {
    this.array = array;
    this.memory = MemorySegment.ofArray(array);
  }

  private Weights(MemorySegment mapped) {
    this.array = null;
    this.memory = mapped;
  }

  static Weights of(Tensor tensor) {
    if (tensor.memory().heapBase().orElse(null) instanceof float[] whole
        && whole.length == tensor.size()) {
      return new Weights(whole);
    }
    return tensor.dataType() == DataType.FLOAT32 && MappedWeights.holds(tensor.memory())
        ? new Weights(tensor.memory())
        : new Weights(tensor.toFloatArray());
  }

  MemorySegment memory() {
    return memory;
  }

  int size() {
    return (int) (memory.byteSize() / Float.BYTES);
  }

  void copy(int from, int count, float[] into) {
    if (array != null) {
      System.arraycopy(array, from, into, 0, count);
    } else {
      MemorySegment.copy(memory, JAVA_FLOAT, Grid.bytes(from), into, 0, count);
    }
  }

  /** Reads evenly spaced weights, times a factor. None becomes -0, which means absent. */
  void gather(int from, int step, int count, float factor, float[] into, int at) {
    if (array != null) {
      gather(array, from, step, count, factor, into, at);
      return;
    }
    for (int index = 0; index < count; index++) {
      into[at + index] = memory.getAtIndex(JAVA_FLOAT, from + (long) index * step) * factor + 0f;
    }
  }

  private static void gather(
      float[] values, int from, int step, int count, float factor, float[] into, int at) {
    for (int index = 0; index < count; index++) {
      into[at + index] = values[from + index * step] * factor + 0f;
    }
  }

  /** Whether they stay finite under any of these factors, or at least grow under none. */
  boolean canTake(float[] scale) {
    float factor = largest(scale, scale.length);
    if (factor <= 1) {
      return true;
    }
    float[] run = new float[Math.min(RUN, size())];
    float largest = 0;
    for (int done = 0, count; done < size(); done += count) {
      count = Math.min(RUN, size() - done);
      copy(done, count, run);
      largest = Math.max(largest, largest(run, count));
    }
    release();
    return Float.isFinite(factor * largest);
  }

  /** The greatest size among the first values, or NaN. Sizes are ordered as their bits are. */
  static float largest(float[] values, int count) {
    int bits = 0;
    for (int at = 0; at < count; at++) {
      int size = Float.floatToRawIntBits(values[at]) & Integer.MAX_VALUE;
      bits = size > bits ? size : bits;
    }
    return Float.intBitsToFloat(bits);
  }

  /** Mapped weights take no memory from now until they are read again. */
  void release() {
    release(0, size());
  }

  void release(int from, int count) {
    if (array == null) {
      memory.asSlice(Grid.bytes(from), Grid.bytes(count)).unload();
    }
  }
}
