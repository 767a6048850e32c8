package dev.oarlock.ops.cpu.internal.nn;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.cpu.internal.fusion.Lowerable;
import dev.oarlock.ops.cpu.internal.fusion.Lowering;
import dev.oarlock.ops.cpu.internal.tuned.Convolution;
import dev.oarlock.ops.cpu.internal.tuned.WindowLayer;
import dev.oarlock.ops.cpu.internal.window.Pooling;
import dev.oarlock.ops.cpu.shared.Described;
import dev.oarlock.ops.cpu.shared.Sliding;
import java.util.List;
import java.util.OptionalInt;

/** Maximum and average pooling: sliding, adaptive or global. */
@Operator(
    name = "pool2d",
    inputs = {"x", "kernel_size"})
public final class Pool2d implements ShapeRule, Kernel, Lowerable, Described.Windowed {
  private final Pooling pooling;

  public Pool2d(Node node) {
    pooling = new Pooling(node.attributes(), 2);
  }

  @Override
  public Sliding.Axis along(Operands operands, int axis) {
    int input = operands.type(0).dim(axis + (pooling.channelsLast ? 1 : 2));
    return pooling.sliding.pool(axis, input, pooling.sizes(operands.longs(1))[axis], pooling.ceil);
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    return List.of(pooling.result(operands.type(0), operands.longs(1)));
  }

  @Override
  public Step plan(Planning planning) {
    return pooling.plan(planning, planning.longs(1), false);
  }

  @Override
  public boolean lower(Node node, Lowering lowering) {
    OptionalInt channels = lowering.blockedChannels(node, 0);
    long[] sizes =
        pooling.global
            ? new long[] {1, 1}
            : lowering.constant(node, 1).map(Tensor::toLongArray).orElse(new long[0]);
    if (pooling.channelsLast
        || channels.isEmpty()
        || sizes.length != 2
        || Math.min(sizes[0], sizes[1]) < 1
        || Math.max(sizes[0], sizes[1]) > WindowLayer.MAX_WIDTH) {
      return false;
    }
    if (pooling.global || pooling.adaptive) {
      if (pooling.maximum || sizes[0] * sizes[1] != 1) {
        return false;
      }
      lowering.replaceByGlobalAverage(node);
      return true;
    }
    Convolution.Geometry geometry =
        (axis, input) -> pooling.sliding.pool(axis, input, (int) sizes[axis], pooling.ceil);
    int count = channels.getAsInt();
    lowering.replace(
        node,
        pooling.maximum
            ? WindowLayer.maximum(lowering.cpu(), count, geometry)
            : WindowLayer.average(lowering.cpu(), count, geometry, pooling::divisor),
        count);
    return true;
  }
}
