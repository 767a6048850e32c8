package dev.oarlock.core.gpu;

import dev.oarlock.core.DataType;

/**
 * Computes a node on the GPU, with the functions of the {@code .cu} file that lies beside the class
 * and has its name. Implement it in a class marked {@code @Operator} or {@code @KernelFor}.
 */
@FunctionalInterface
public interface GpuKernel {
  /** Lists the launches for inputs of these types. They are recorded, and replayed in each run. */
  void planLaunches(GpuPlanning planning);

  /** Whether it takes a first input of this element type. If not, the CPU's kernel serves. */
  default boolean accepts(DataType type) {
    return type == DataType.FLOAT32;
  }
}
