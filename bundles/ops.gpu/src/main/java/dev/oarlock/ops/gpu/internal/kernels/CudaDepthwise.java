package dev.oarlock.ops.gpu.internal.kernels;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.DeviceKernel;
import dev.oarlock.core.op.LaunchPlanning;
import dev.oarlock.ops.gpu.internal.kernels.Structs.Image;
import dev.oarlock.ops.shared.Sliding;
import dev.oarlock.ops.window.Conv2d;
import dev.oarlock.ops.window.ConvAttributes;
import java.util.Set;

/** The usual depthwise convolutions of an NCHW image, in upright strips of outputs. */
record CudaDepthwise(Conv2d conv2d) implements DeviceKernel {
  private static final int STRIP = 4;
  private static final Set<Integer> HEIGHTS = Set.of(1, 3, 5, 7, 9);

  static boolean takes(ConvAttributes conv, TensorType filter) {
    Sliding sliding = conv.sliding();
    return !conv.transposed()
        && filter.size(0, 2) == conv.groups()
        && HEIGHTS.contains(filter.dim(2))
        && sliding.stride(0) <= 2
        && sliding.dilation(0) == 1;
  }

  /** Each channel's weights, column by column. */
  static Tensor pack(Tensor filter) {
    int height = filter.type().dim(2);
    int width = filter.type().dim(3);
    float[] stored = filter.toFloatArray();
    float[] packed = new float[stored.length];
    for (int at = 0; at < packed.length; at++) {
      int tap = at % (height * width);
      packed[at] = stored[at - tap + tap % height * width + tap / height];
    }
    return Tensor.of(packed, packed.length);
  }

  @Override
  public void planLaunches(LaunchPlanning planning) {
    Convolution conv = Convolution.of(conv2d, planning);
    Image out = conv.out();
    int strips = Math.ceilDiv(out.height(), STRIP);
    conv.launch(
        planning,
        conv.byThreads(
            "convolve_strips_" + conv.down().kernel(),
            out.count() * out.channels() * strips * out.width(),
            strips));
  }
}
