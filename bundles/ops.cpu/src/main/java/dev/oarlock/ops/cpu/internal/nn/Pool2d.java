package dev.oarlock.ops.cpu.internal.nn;

import dev.oarlock.core.BadInputException;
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
import dev.oarlock.ops.cpu.internal.support.Ranges;
import dev.oarlock.ops.cpu.internal.tuned.Convolution;
import dev.oarlock.ops.cpu.internal.tuned.WindowLayer;
import dev.oarlock.ops.cpu.shared.Checks;
import dev.oarlock.ops.cpu.shared.Described;
import dev.oarlock.ops.cpu.shared.Shapes;
import dev.oarlock.ops.cpu.shared.Sliding;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;

/** Maximum and average pooling: sliding, adaptive or global. */
@Operator(
    name = "pool2d",
    inputs = {"x", "kernel_size"})
public final class Pool2d implements ShapeRule, Kernel, Lowerable, Described.Windowed {
  private final Sliding sliding;
  private final boolean maximum;
  private final boolean ceil;
  private final boolean exclusive;
  private final boolean global;
  private final boolean adaptive;
  private final boolean channelsLast;

  /** The inputs of one output along an axis, and their share of an average's divisor. */
  private record Span(int first, int end, int divisor) {}

  public Pool2d(Node node) {
    Attributes attributes = node.attributes();
    sliding = new Sliding(attributes);
    maximum = attributes.getChoice("pooling_type", "max", "avg").equals("max");
    ceil = attributes.getBoolean("ceil_mode", false);
    exclusive = attributes.getBoolean("exclusive", true);
    global = attributes.getBoolean("global_pooling", false);
    adaptive = attributes.getBoolean("adaptive", false);
    channelsLast = Checks.channelsLast(attributes);
  }

  private int[] sizes(long[] given) {
    if (global) {
      return new int[] {1, 1};
    } else if (given.length != 2 || given[0] < 1 || given[1] < 1) {
      throw new BadInputException(
          "the window is " + Arrays.toString(given) + ", where two sizes are expected");
    }
    return TensorType.of(DataType.BOOL, given).shape();
  }

  @Override
  public Sliding.Axis along(Operands operands, int axis) {
    return sliding.pool(
        axis,
        operands.type(0).dim(axis + (channelsLast ? 1 : 2)),
        sizes(operands.longs(1))[axis],
        ceil);
  }

  private int outputs(int axis, int input, int size) {
    return global || adaptive ? size : sliding.pool(axis, input, size, ceil).output();
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    Image in = Image.of(Checks.floating(operands.type(0)), channelsLast);
    int[] sizes = sizes(operands.longs(1));
    return List.of(
        in.resized(
                in.channels(), outputs(0, in.height(), sizes[0]), outputs(1, in.width(), sizes[1]))
            .type(operands.type(0).dataType()));
  }

  /** An inclusive average counts the padding, but at the end no more of it than at the start. */
  private int divisor(Sliding.Axis axis, int position) {
    return exclusive
        ? axis.taps(position)
        : Math.min(axis.kernel(), axis.input() + axis.before() - axis.start(position));
  }

  private List<Span> spans(int axis, int input, int size) {
    List<Span> spans = new ArrayList<>();
    for (int position = 0; position < outputs(axis, input, size); position++) {
      if (global || adaptive) {
        int first = Shapes.cut(input, size, position);
        int end = (int) Math.ceilDiv((position + 1L) * input, size);
        spans.add(new Span(first, end, end - first));
      } else {
        Sliding.Axis window = sliding.pool(axis, input, size, ceil);
        int first = Math.max(0, window.start(position));
        spans.add(new Span(first, first + window.taps(position), divisor(window, position)));
      }
    }
    return spans;
  }

  @Override
  public Step plan(Planning planning) {
    Image in = Image.of(planning.type(0), channelsLast);
    Image out = Image.of(planning.outputType(0), channelsLast);
    int[] sizes = sizes(planning.longs(1));
    List<Span> rows = spans(0, in.height(), sizes[0]);
    List<Span> columns = spans(1, in.width(), sizes[1]);
    return call -> {
      Tensor input = call.input(0);
      Tensor output = call.output(0);
      Ranges.forEach(
          call,
          in.planes(),
          (long) in.height() * in.width(),
          (from, to) -> {
            for (int plane = from; plane < to; plane++) {
              for (int y = 0; y < out.height(); y++) {
                for (int x = 0; x < out.width(); x++) {
                  output.setDouble(
                      out.index(plane, y, x), pool(input, in, plane, rows.get(y), columns.get(x)));
                }
              }
            }
          });
    };
  }

  private double pool(Tensor input, Image in, int plane, Span rows, Span columns) {
    double result = maximum ? -Float.MAX_VALUE : 0;
    for (int y = rows.first; y < rows.end; y++) {
      for (int x = columns.first; x < columns.end; x++) {
        double value = input.getDouble(in.index(plane, y, x));
        result = maximum ? (result > value ? result : value) : result + value;
      }
    }
    return maximum ? result : result / ((double) rows.divisor * columns.divisor);
  }

  @Override
  public boolean lower(Node node, Lowering lowering) {
    OptionalInt channels = lowering.blockedChannels(node, 0);
    long[] sizes =
        global
            ? new long[] {1, 1}
            : lowering.constant(node, 1).map(Tensor::toLongArray).orElse(new long[0]);
    if (channelsLast
        || channels.isEmpty()
        || sizes.length != 2
        || Math.min(sizes[0], sizes[1]) < 1
        || Math.max(sizes[0], sizes[1]) > WindowLayer.MAX_WIDTH) {
      return false;
    }
    if (global || adaptive) {
      if (maximum || sizes[0] * sizes[1] != 1) {
        return false;
      }
      lowering.replaceByGlobalAverage(node);
      return true;
    }
    Convolution.Geometry geometry =
        (axis, input) -> sliding.pool(axis, input, (int) sizes[axis], ceil);
    int count = channels.getAsInt();
    lowering.replace(
        node,
        maximum
            ? WindowLayer.maximum(lowering.cpu(), count, geometry)
            : WindowLayer.average(lowering.cpu(), count, geometry, this::divisor),
        count);
    return true;
  }
}
