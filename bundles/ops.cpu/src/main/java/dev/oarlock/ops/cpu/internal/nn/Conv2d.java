package dev.oarlock.ops.cpu.internal.nn;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.BadModelException;
import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.graph.Attributes;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.cpu.internal.fusion.Lowerable;
import dev.oarlock.ops.cpu.internal.fusion.Lowering;
import dev.oarlock.ops.cpu.internal.support.Image;
import dev.oarlock.ops.cpu.internal.tuned.Convolution;
import dev.oarlock.ops.cpu.internal.tuned.Cpu;
import dev.oarlock.ops.cpu.internal.tuned.Filter;
import dev.oarlock.ops.cpu.internal.tuned.PointwiseConvolution;
import dev.oarlock.ops.cpu.internal.tuned.WindowLayer;
import dev.oarlock.ops.cpu.shared.Checks;
import dev.oarlock.ops.cpu.shared.Described;
import dev.oarlock.ops.cpu.shared.Sliding;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Two-dimensional convolution, plain and transposed. The kernel here is the reference, and serves
 * where the filter is computed or the channels come last; all else is lowered.
 */
@Operator(
    name = {"conv2d", "depthwise_conv2d", "conv2d_transpose", "depthwise_conv2d_transpose"},
    inputs = {"x", "filter", "output_size?"})
public final class Conv2d implements ShapeRule, Kernel, Lowerable, Described.Windowed {
  private final boolean transposed;
  private final Sliding sliding;
  private final int groups;
  private final boolean channelsLast;
  private final int[] outputPadding;

  public Conv2d(Node node) {
    Attributes attributes = node.attributes();
    transposed = node.operator().endsWith("transpose");
    sliding = new Sliding(attributes);
    groups = attributes.getInt("groups", 1);
    channelsLast = Checks.channelsLast(attributes);
    outputPadding = Arrays.copyOf(attributes.getInts("output_padding"), 2);
    if (groups < 1 || outputPadding[0] < 0 || outputPadding[1] < 0) {
      throw new BadModelException(
          "groups is "
              + groups
              + " and output_padding "
              + Arrays.toString(outputPadding)
              + ", which is impossible");
    }
  }

  private Convolution.Geometry geometry(TensorType filter, long[] outputSize) {
    return (axis, input) -> {
      if (!transposed) {
        return sliding.convolve(axis, input, filter.dim(2 + axis));
      }
      Sliding.Axis least = sliding.spread(axis, input, filter.dim(2 + axis));
      long extra = outputSize.length == 2 ? outputSize[axis] - least.output() : outputPadding[axis];
      if (extra < 0 || extra >= Math.max(least.stride(), least.dilation())) {
        throw new BadInputException(
            "an input of " + input + " cannot give an output of " + (least.output() + extra));
      }
      return least.withOutput(least.output() + (int) extra);
    };
  }

  @Override
  public Sliding.Axis along(Operands operands, int axis) {
    return geometry(operands.type(1), operands.longs(2))
        .along(axis, operands.type(0).dim(axis + (channelsLast ? 1 : 2)));
  }

  private boolean isWellFormed(TensorType filter) {
    return filter.rank() == 4
        && filter.size() > 0
        && filter.dim(0) % groups == 0
        && (long) filter.dim(1) * groups <= Integer.MAX_VALUE;
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType filter = operands.type(1);
    if (!isWellFormed(filter)) {
      throw new BadModelException("a filter of " + filter + " does not fit " + groups + " groups");
    }
    Image in =
        Image.of(Checks.of(Checks.floating(filter).dataType(), operands.type(0)), channelsLast);
    Checks.channels(transposed ? filter.dim(0) : filter.dim(1) * groups, in.channels());
    Convolution.Geometry geometry = geometry(filter, operands.longs(2));
    int channels = transposed ? filter.dim(1) * groups : filter.dim(0);
    return List.of(
        in.resized(
                channels,
                geometry.along(0, in.height()).output(),
                geometry.along(1, in.width()).output())
            .type(filter.dataType()));
  }

  @Override
  public Step plan(Planning planning) {
    Image in = Image.of(planning.type(0), channelsLast);
    Image out = Image.of(planning.outputType(0), channelsLast);
    Sliding.Axis rows = along(planning, 0);
    Sliding.Axis columns = along(planning, 1);
    return call ->
        call.parallel(
            out.planes(),
            (plane, worker) -> {
              double[] sums =
                  computePlane(call.input(0), call.input(1), in, out, rows, columns, plane);
              Tensor result = call.output(0);
              for (int pixel = 0; pixel < sums.length; pixel++) {
                result.setDouble(
                    out.index(plane, pixel / out.width(), pixel % out.width()), sums[pixel]);
              }
            });
  }

  private double[] computePlane(
      Tensor input,
      Tensor filter,
      Image in,
      Image out,
      Sliding.Axis rows,
      Sliding.Axis columns,
      int plane) {
    double[] sums = new double[out.height() * out.width()];
    int groupInputs = in.channels() / groups;
    int groupOutputs = out.channels() / groups;
    int output = plane % out.channels();
    int taps = rows.kernel() * columns.kernel();
    // The windows slide over the output of a transposed convolution, and over the input otherwise.
    Image windows = transposed ? in : out;
    Image under = transposed ? out : in;
    for (int member = 0; member < groupInputs; member++) {
      int channel = output / groupOutputs * groupInputs + member;
      int source = plane / out.channels() * in.channels() + channel;
      int firstWeight =
          (transposed
                  ? channel * groupOutputs + output % groupOutputs
                  : output * groupInputs + member)
              * taps;
      for (int tap = 0; tap < taps; tap++) {
        double weight = filter.getDouble(firstWeight + tap);
        for (int y = 0; y < windows.height(); y++) {
          int underY = rows.start(y) + tap / columns.kernel() * rows.dilation();
          for (int x = 0; x < windows.width() && underY >= 0 && underY < under.height(); x++) {
            int underX = columns.start(x) + tap % columns.kernel() * columns.dilation();
            if (underX >= 0 && underX < under.width()) {
              int target = transposed ? underY * out.width() + underX : y * out.width() + x;
              sums[target] +=
                  weight
                      * input.getDouble(
                          transposed ? in.index(source, y, x) : in.index(source, underY, underX));
            }
          }
        }
      }
    }
    return sums;
  }

  @Override
  public boolean lower(Node node, Lowering lowering) {
    Tensor weights = lowering.constant(node, 1).orElse(null);
    Optional<long[]> outputSize =
        node.inputs(2).isEmpty()
            ? Optional.of(new long[0])
            : lowering.constant(node, 2).map(Tensor::toLongArray);
    if (channelsLast
        || weights == null
        || weights.dataType() != DataType.FLOAT32
        || !isWellFormed(weights.type())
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
            && outputPadding[0] + outputPadding[1] == 0;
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
