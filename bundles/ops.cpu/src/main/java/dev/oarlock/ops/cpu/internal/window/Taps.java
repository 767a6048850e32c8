package dev.oarlock.ops.cpu.internal.window;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.op.Call;
import dev.oarlock.ops.cpu.internal.support.Volume;
import dev.oarlock.ops.cpu.shared.Sliding;
import java.util.List;

/** Where the taps of a filter fall, in a convolution of any rank, plain or transposed. */
public record Taps(Volume in, List<Sliding.Axis> axes, boolean transposed)
    implements Unfolded.Rows {
  int count() {
    return axes.stream().mapToInt(Sliding.Axis::kernel).reduce(1, (a, b) -> a * b);
  }

  /** Along one axis, the input under an output's tap; negative if there is none. */
  private int under(Sliding.Axis axis, int output, int tap) {
    int position = axis.start(output) + tap * axis.dilation();
    if (transposed) {
      int spread = output + axis.before() - tap * axis.dilation();
      position = spread % axis.stride() == 0 ? spread / axis.stride() : -1;
    }
    return position < axis.input() ? position : -1;
  }

  /** Visits some outputs of one tap, with the index of the input under each, or a negative one. */
  void visit(int plane, int tap, int first, int count, Visitor visitor) {
    Sliding.Axis last = axes.getLast();
    int step = in.step();
    for (int at = 0; at < count; ) {
      int column = (first + at) % last.output();
      int start = lineStart(plane, (first + at) / last.output(), tap / last.kernel());
      for (int end = Math.min(count, at + last.output() - column); at < end; at++, column++) {
        int position = start < 0 ? -1 : under(last, column, tap % last.kernel());
        visitor.visit(at, position < 0 ? -1 : start + position * step);
      }
    }
  }

  @FunctionalInterface
  interface Visitor {
    void visit(int output, int input);
  }

  private int lineStart(int plane, int line, int lineTap) {
    int start = in.start(plane);
    int stride = in.step() * axes.getLast().input();
    for (int at = axes.size() - 2, output = line, tap = lineTap; at >= 0; at--) {
      Sliding.Axis axis = axes.get(at);
      int position = under(axis, output % axis.output(), tap % axis.kernel());
      if (position < 0) {
        return -1;
      }
      start += position * stride;
      stride *= axis.input();
      output /= axis.output();
      tap /= axis.kernel();
    }
    return start;
  }

  @Override
  public void fill(Call call, int plane, int tap, int first, int count, Tensor rows, int target) {
    Tensor x = call.input(0);
    visit(
        plane,
        tap,
        first,
        count,
        (at, source) -> rows.setDouble(target + at, source < 0 ? 0 : x.getDouble(source)));
  }
}
