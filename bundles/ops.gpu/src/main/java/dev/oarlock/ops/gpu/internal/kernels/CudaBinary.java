package dev.oarlock.ops.gpu.internal.kernels;

import dev.oarlock.core.DataType;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.DeviceKernel;
import dev.oarlock.core.op.KernelFor;
import dev.oarlock.core.op.LaunchPlanning;
import dev.oarlock.ops.nn.Prelu;
import dev.oarlock.ops.shared.Walk;
import java.util.List;

/** Arithmetic on two tensors, broadcast to each other. A learned slope is such a second tensor. */
@KernelFor(
    name = {
      "add",
      "subtract",
      "multiply",
      "divide",
      "maximum",
      "minimum",
      "elementwise_pow",
      "prelu"
    },
    rank = 0)
public record CudaBinary(String operator) implements DeviceKernel {
  /** In the order of the kernel's cases. */
  private static final List<String> OPERATORS =
      List.of(
          "add",
          "subtract",
          "multiply",
          "divide",
          "maximum",
          "minimum",
          "elementwise_pow",
          "prelu");

  @Override
  public boolean accepts(int slot, DataType type) {
    return type == DataType.FLOAT32;
  }

  @Override
  public void planLaunches(LaunchPlanning planning) {
    TensorType out = planning.outputType(0);
    TensorType second =
        planning.rule() instanceof Prelu prelu ? slopes(prelu, out) : planning.type(1);
    Walk walk = Walk.broadcasting(out, planning.type(0), second);
    int length = walk.shape()[walk.shape().length - 1];
    int across = Math.ceilDiv(length, Structs.QUAD);
    int quads = out.size() / length * across;
    planning.launchEach(
        "apply_pairs",
        quads,
        planning.input(0),
        planning.input(1),
        planning.output(0),
        quads,
        OPERATORS.indexOf(operator),
        length,
        Structs.divisors(across),
        walk.step(0),
        walk.step(1),
        Structs.layout(walk));
  }

  private static TensorType slopes(Prelu prelu, TensorType x) {
    int channelAxis = prelu.format().channelsLast() ? x.rank() - 1 : 1;
    int[] shape = x.shape();
    for (int axis = 0; axis < shape.length; axis++) {
      boolean varies =
          prelu.mode().equals("element")
              ? axis > 0
              : prelu.mode().equals("channel") && axis == channelAxis;
      shape[axis] = varies ? shape[axis] : 1;
    }
    return x.withShape(shape);
  }
}
