package dev.oarlock.train.internal.blocked;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** The mean of each channel of a blocked image. Its step also sums a bias's gradient. */
@Operator(name = "blocked_mean", cpuOnly = true)
public final class PlaneSums implements ShapeRule, Kernel {
  @Override
  public List<TensorType> infer(Operands operands) {
    Blocked in = Blocked.of(operands.type(0));
    return List.of(new Blocked(in.count(), in.blocks(), 1, 1, in.lanes()).type());
  }

  @Override
  public Step plan(Planning planning) {
    return summing(planning, 1.0 / Blocked.of(planning.type(0)).pixels());
  }

  /** Whether the small shape is that of a blocked image without its pixels, or its pictures too. */
  public static boolean serves(Planning planning, TensorType image, TensorType small) {
    return image.rank() == 5
        && image.dim(4) == Blocked.kernels(planning).lanes()
        && small.rank() == 5
        && small.hasShapeOf(image.withShape(small.dim(0), image.dim(1), 1, 1, image.dim(4)));
  }

  /** The other way: fills each plane of the output with its vector. */
  public static void spread(Call call, float[] vectors) {
    Blocked out = Blocked.of(call.output(0).type());
    call.parallel(
        out.planes(),
        (index, _) -> {
          MemorySegment plane = out.plane(call.output(0), index);
          MemorySegment.copy(
              vectors, index * out.lanes() % vectors.length, plane, JAVA_FLOAT, 0, out.lanes());
          for (long done = (long) out.lanes() * Float.BYTES; done < plane.byteSize(); done *= 2) {
            MemorySegment.copy(plane, 0, plane, done, Math.min(done, plane.byteSize() - done));
          }
        });
  }

  public static Step summing(Planning planning, double factor) {
    Blocked in = Blocked.of(planning.type(0));
    Totals totals = new Totals(Blocked.kernels(planning));
    Desk.reserve(planning);
    return call -> {
      double[] byPlane = new double[in.planes() * in.lanes()];
      call.parallel(
          in.planes(),
          (plane, worker) ->
              totals.add(
                  new Desk(call, worker),
                  in.plane(call.input(0), plane),
                  byPlane,
                  plane * in.lanes()));
      Tensor out = call.output(0);
      for (int at = 0; at < out.size(); at++) {
        double sum = 0;
        for (int source = at; source < byPlane.length; source += out.size()) {
          sum += byPlane[source];
        }
        out.setDouble(at, sum * factor);
      }
    };
  }
}
