package dev.oarlock.ops.gpu.internal.kernels;

import dev.oarlock.core.op.DeviceKernel;
import dev.oarlock.core.op.LaunchPlanning;

/**
 * A convolution or matrix product in TF32, which has the range of float32 and 11 of its 24 bits.
 */
record TensorCoreProduct(int multiprocessors) implements DeviceKernel {
  @Override
  public void planLaunches(LaunchPlanning planning) {
    new TiledProducts(Arithmetic.TF32, multiprocessors).launch(planning);
  }
}
