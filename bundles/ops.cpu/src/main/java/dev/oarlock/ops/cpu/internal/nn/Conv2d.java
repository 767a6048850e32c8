package dev.oarlock.ops.cpu.internal.nn;

import dev.oarlock.core.DataType;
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
import dev.oarlock.ops.cpu.internal.tuned.Cpu;
import dev.oarlock.ops.cpu.internal.tuned.Filter;
import dev.oarlock.ops.cpu.internal.tuned.PointwiseConvolution;
import dev.oarlock.ops.cpu.internal.tuned.WindowLayer;
import dev.oarlock.ops.cpu.internal.window.Convolving;
import dev.oarlock.ops.cpu.shared.Described;
import dev.oarlock.ops.cpu.shared.Sliding;
import java.util.List;
import java.util.Optional;

/**
 * Two-dimensional convolution, plain and transposed. The kernel here unfolds its input, and serves
 * where the filter is computed or the channels come last; all else is lowered.
 */
@Operator(
    name = {"conv2d", "depthwise_conv2d", "conv2d_transpose", "depthwise_conv2d_transpose"},
    inputs = {"x", "filter", "output_size?"})
public final class Conv2d implements ShapeRule, Kernel, Lowerable, Described.Windowed {
  private final Convolving convolving;
  private final boolean transposed;
  private final Sliding sliding;
  private final int groups;

  public Conv2d(Node node) {
    convolving = new Convolving(node, 2);
    transposed = convolving.transposed;
    sliding = convolving.sliding;
    groups = convolving.groups;
  }

  private Convolution.Geometry geometry(TensorType filter, long[] outputSize) {
    return (axis, input) -> convolving.along(filter, outputSize, axis, input);
  }

  @Override
  public Sliding.Axis along(Operands operands, int axis) {
    int input = operands.type(0).dim(axis + (convolving.channelsLast ? 1 : 2));
    return convolving.along(operands.type(1), operands.longs(2), axis, input);
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    return List.of(convolving.result(operands.type(0), operands.type(1), operands.longs(2)));
  }

  @Override
  public Step plan(Planning planning) {
    return convolving.plan(planning, planning.longs(2));
  }

  @Override
  public boolean lower(Node node, Lowering lowering) {
    Tensor weights = lowering.constant(node, 1).orElse(null);
    Optional<long[]> outputSize =
        node.inputs(2).isEmpty()
            ? Optional.of(new long[0])
            : lowering.constant(node, 2).map(Tensor::toLongArray);
    if (convolving.channelsLast
        || weights == null
        || weights.dataType() != DataType.FLOAT32
        || !convolving.isWellFormed(weights.type())
        || outputSize.isEmpty()) {
      return false;
    }
    Cpu cpu = lowering.cpu();
    Filter filter = new Filter(weights, groups, transposed);
    Convolution.Geometry geometry = geometry(weights.type(), outputSize.get());
    int taps = filter.height() * filter.width();
    boolean tiles =
        groups == 1
            && sliding.tiles(filter.height(), filter.width())
            && outputSize.get().length == 0
            && !convolving.padsOutput();
    if (tiles && taps == 1) {
      lowering.replace(node, new PointwiseConvolution(cpu, filter), filter.inputs());
    } else if (tiles && transposed && 2 * filter.outputs() <= cpu.lanes()) {
      // So few channels would leave most of each block empty; the taps fill it.
      lowering.replaceFolded(
          node,
          new PointwiseConvolution(cpu, filter.withTapsAsChannels()),
          filter.inputs(),
          filter.height(),
          filter.width());
    } else if (!transposed
        && groups > 1
        && groups == filter.inputs()
        && groups == filter.outputs()
        && filter.width() <= WindowLayer.MAX_WIDTH) {
      lowering.replace(node, WindowLayer.depthwise(cpu, filter, geometry), filter.inputs());
    } else if (lowering.blockedChannels(node, 0).isEmpty()
        && Convolution.canReadPlain(cpu, filter, sliding)) {
      lowering.replaceOnPlain(node, new Convolution(cpu, filter, geometry, true), true);
    } else {
      lowering.replace(node, new Convolution(cpu, filter, geometry, false), filter.inputs());
    }
    return true;
  }
}
