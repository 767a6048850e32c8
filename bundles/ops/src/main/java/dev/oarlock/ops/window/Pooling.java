package dev.oarlock.ops.window;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.UnsupportedOperatorException;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Attribute.OneOf;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.DataFormat;
import dev.oarlock.ops.shared.Shapes;
import dev.oarlock.ops.shared.Sliding;
import dev.oarlock.ops.shared.Volume;
import dev.oarlock.ops.support.CancellationPoll;
import dev.oarlock.ops.support.Each;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Maximum and average pooling over two or three axes: sliding, adaptive or global. */
public record Pooling(
    String operator,
    Sliding sliding,
    @OneOf({"max", "avg"}) String poolingType,
    boolean ceilMode,
    @Default("true") boolean exclusive,
    boolean globalPooling,
    boolean adaptive,
    DataFormat format) {

  /** The inputs of one output along an axis, and their share of an average's divisor. */
  public record Span(int first, int end, int divisor) {
    int length() {
      return end - first;
    }
  }

  /** Refuses a window of another rank, or a dilated one. */
  public Pooling {
    sliding.check(sides(operator));
    for (int dilation : sliding.dilations()) {
      if (dilation != 1) {
        throw new UnsupportedOperatorException("a dilated window cannot be run");
      }
    }
  }

  private static int sides(String operator) {
    return operator.contains("3d") ? 3 : 2;
  }

  /** Whether it takes the maximum, and not the average. */
  public boolean maximum() {
    return poolingType.equals("max");
  }

  /** The window, or where pooling is adaptive, the output. */
  public int[] sizes(long[] given) {
    int sides = sides(operator);
    if (globalPooling) {
      return IntStream.range(0, sides).map(_ -> 1).toArray();
    } else if (given.length != sides || Arrays.stream(given).anyMatch(size -> size < 1)) {
      throw new BadInputException(
          "the window is " + Arrays.toString(given) + ", where " + sides + " sizes are expected");
    }
    return TensorType.of(DataType.BOOL, given).shape();
  }

  TensorType result(TensorType x, long[] window) {
    Volume in = Volume.of(Checks.floating(x), sides(operator), format.channelsLast());
    int[] sizes = sizes(window);
    return in.resized(
        in.channels(),
        axis ->
            globalPooling || adaptive
                ? sizes[axis]
                : sliding.pool(axis, in.side(axis), sizes[axis], ceilMode).output());
  }

  /**
   * An average's divisor along one axis. An inclusive one counts the padding, but at the end no
   * more of it than at the start. It is at least 1, so that a window outside the input gives 0.
   */
  public int divisor(Sliding.Axis axis, int position) {
    int padded = Math.min(axis.kernel(), axis.input() + axis.before() - axis.start(position));
    return Math.max(1, exclusive ? axis.taps(position) : padded);
  }

  /** The span of one output, where {@code size} is one of the {@link #sizes}. */
  public Span span(int axis, int input, int size, int position) {
    if (globalPooling || adaptive) {
      int first = Shapes.cut(input, size, position);
      int end = (int) Math.ceilDiv((position + 1L) * input, size);
      return new Span(first, end, end - first);
    }
    Sliding.Axis window = sliding.pool(axis, input, size, ceilMode);
    int first = Math.max(0, window.start(position));
    return new Span(first, first + window.taps(position), divisor(window, position));
  }

  /** With {@code positions}, the second output says where in its plane each maximum lies. */
  Step plan(Planning planning, long[] window, boolean positions) {
    int[] sizes = sizes(window);
    return plan(
        planning,
        (axis, input, position) -> span(axis, input, sizes[axis], position),
        1,
        positions);
  }

  /** Where the windows lie. */
  @FunctionalInterface
  interface Spans {
    Span at(int axis, int input, int position);
  }

  /** An average is that of the elements raised to a power, and then has its root taken. */
  Step plan(Planning planning, Spans windows, double power, boolean positions) {
    int sides = sides(operator);
    Volume in = new Volume(planning.type(0), format.channelsLast());
    Volume out = new Volume(planning.outputType(0), format.channelsLast());
    // An image is a volume of depth 1.
    Span[][] spans = {{new Span(0, 1, 1)}, {}, {}};
    for (int at = 0; at < sides; at++) {
      int axis = at;
      spans[3 - sides + axis] = new Span[out.side(axis)];
      Arrays.setAll(spans[3 - sides + axis], position -> windows.at(axis, in.side(axis), position));
    }
    return call ->
        Each.index(
            call,
            in.planes(),
            in.points(),
            plane -> poolPlane(call, in, out, plane, spans, power, positions));
  }

  private static double raised(double value, double power) {
    return power == 1 ? value : Math.pow(value, power);
  }

  private void poolPlane(
      Call call,
      Volume in,
      Volume out,
      int plane,
      Span[][] spans,
      double power,
      boolean positions) {
    Tensor x = call.input(0);
    boolean maximum = maximum();
    int start = in.start(plane);
    int step = in.step();
    int height = in.side(in.sides() - 2);
    int width = in.side(in.sides() - 1);
    int target = out.start(plane);
    CancellationPoll poll = new CancellationPoll(call);
    for (Span layers : spans[0]) {
      for (Span rows : spans[1]) {
        for (Span columns : spans[2]) {
          double result = maximum ? -Float.MAX_VALUE : 0;
          int best = -1;
          poll.add((long) layers.length() * rows.length() * columns.length());
          for (int z = layers.first; z < layers.end; z++) {
            for (int y = rows.first; y < rows.end; y++) {
              for (int line = (z * height + y) * width, at = line + columns.first;
                  at < line + columns.end;
                  at++) {
                double value = raised(x.getDouble(start + at * step), power);
                best = value > result ? at : best;
                result = maximum ? (result > value ? result : value) : result + value;
              }
            }
          }
          call.output(0)
              .setDouble(
                  target,
                  maximum
                      ? result
                      : raised(
                          result / ((double) layers.divisor * rows.divisor * columns.divisor),
                          1 / power));
          if (positions) {
            call.output(1).setLong(target, best);
          }
          target += out.step();
        }
      }
    }
  }
}
