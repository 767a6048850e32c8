package dev.oarlock.ops.gpu.internal.kernels;

import dev.oarlock.core.op.DeviceKernel;
import dev.oarlock.core.op.KernelFor;
import dev.oarlock.core.op.LaunchPlanning;
import dev.oarlock.ops.window.Conv2d;

/** Any convolution or matrix product, in float32. */
@KernelFor(
    name = {
      "conv2d",
      "depthwise_conv2d",
      "conv2d_transpose",
      "depthwise_conv2d_transpose",
      "matmul"
    },
    rank = 0)
public final class CudaProduct implements DeviceKernel {
  /** For a graph that no pass has seen, which alone knows the device. */
  private static final int USUAL_MULTIPROCESSORS = 80;

  private final int multiprocessors;

  public CudaProduct() {
    this(USUAL_MULTIPROCESSORS);
  }

  CudaProduct(int multiprocessors) {
    this.multiprocessors = multiprocessors;
  }

  @Override
  public void planLaunches(LaunchPlanning planning) {
    if (FusedLayer.of(planning).layer() instanceof Conv2d conv2d
        && Convolution.Filter.of(conv2d.conv(), planning.type(1)).isDepthwise()) {
      Convolution conv = Convolution.of(conv2d, planning);
      int outputs = conv.out().count() * conv.out().pictureStep();
      conv.launch(planning, conv.byThreads("convolve_channels", outputs, conv.filter().outputs()));
      return;
    }
    new TiledProducts(Arithmetic.FLOAT32, multiprocessors).launch(planning);
  }
}
