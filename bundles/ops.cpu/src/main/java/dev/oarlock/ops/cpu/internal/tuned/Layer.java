package dev.oarlock.ops.cpu.internal.tuned;

import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Planning;

/** A tuned computation on one input that can do a {@link Chain}'s work on its way out. */
public abstract class Layer {
  final Cpu cpu;

  Layer(Cpu cpu) {
    this.cpu = cpu;
  }

  /** What it is called in a profile. */
  abstract String name();

  /** Its output channels. */
  public abstract int channels();

  abstract TensorType outputType(TensorType input);

  /** Whether it has weights to fold a leading scale into. */
  boolean isLinear() {
    return false;
  }

  /** Readies it for a scale of each output channel, which only a linear layer is given. */
  abstract Planner prepare(float[] scale);

  /** A layer with its weights packed. An operand has the output's shape. */
  @FunctionalInterface
  interface Planner {
    Tasks plan(Planning planning, TensorType input, Finish finish);
  }
}
