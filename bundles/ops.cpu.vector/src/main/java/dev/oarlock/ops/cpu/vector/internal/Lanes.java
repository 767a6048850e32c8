package dev.oarlock.ops.cpu.vector.internal;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** The machine's vectors. These helpers must stay small: a vector that is not inlined is boxed. */
final class Lanes {
  static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
  static final int COUNT = SPECIES.length();
  private static final boolean HAS_FMA = HotSpot.hasFma();
  private static final ByteOrder ORDER = ByteOrder.nativeOrder();

  private Lanes() {}

  static FloatVector all(float value) {
    return FloatVector.broadcast(SPECIES, value);
  }

  static FloatVector load(MemorySegment memory, long position) {
    return FloatVector.fromMemorySegment(SPECIES, memory, position << 2, ORDER);
  }

  static FloatVector load(float[] values, int at) {
    return FloatVector.fromArray(SPECIES, values, at);
  }

  static float get(MemorySegment memory, long position) {
    return memory.get(ValueLayout.JAVA_FLOAT_UNALIGNED, position << 2);
  }

  static void store(FloatVector vector, MemorySegment memory, long position) {
    vector.intoMemorySegment(memory, position << 2, ORDER);
  }

  /** a * b + c */
  static FloatVector fma(FloatVector a, FloatVector b, FloatVector c) {
    return HAS_FMA ? a.fma(b, c) : a.mul(b).add(c);
  }

  /** By comparison, since the API's own maximum spends several instructions on NaN and -0. */
  static FloatVector atLeast(FloatVector x, FloatVector bound) {
    return x.blend(bound, x.lt(bound));
  }

  static FloatVector atMost(FloatVector x, FloatVector bound) {
    return x.blend(bound, bound.lt(x));
  }

  /** Copies whole vectors or their first lanes, {@code step} apart in memory, into an array. */
  static void read(
      MemorySegment memory, long position, long step, int count, int used, float[] into, int at) {
    for (int index = 0; index < count; index++) {
      if (used == COUNT) {
        load(memory, position + index * step).intoArray(into, at + index * COUNT);
      } else {
        MemorySegment.copy(
            memory, JAVA_FLOAT, (position + index * step) << 2, into, at + index * COUNT, used);
      }
    }
  }

  static void write(
      float[] values, int at, int count, int used, MemorySegment memory, long position, long step) {
    for (int index = 0; index < count; index++) {
      if (used == COUNT) {
        store(load(values, at + index * COUNT), memory, position + index * step);
      } else {
        MemorySegment.copy(
            values, at + index * COUNT, memory, JAVA_FLOAT, (position + index * step) << 2, used);
      }
    }
  }
}
