package dev.oarlock.ops.gpu.internal.kernels;

import dev.oarlock.core.DataType;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.UnsupportedOperatorException;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.op.DeviceKernel;
import dev.oarlock.core.op.KernelFor;
import dev.oarlock.core.op.LaunchPlanning;
import dev.oarlock.ops.Operators;
import dev.oarlock.ops.math.Reduce;
import dev.oarlock.ops.shared.Lines;
import dev.oarlock.ops.shared.Shapes;
import dev.oarlock.ops.shared.Sliding;
import dev.oarlock.ops.shared.Walk;
import dev.oarlock.ops.window.Pool2d;
import java.util.BitSet;

/** Reductions, and pooling, which is one where it is global. */
@KernelFor(
    name = {"mean", "mean_all", "sum", "max", "min", "pool2d"},
    rank = 0)
public final class CudaReduction implements DeviceKernel {
  private static final Sliding.Axis ADAPTIVE = new Sliding.Axis(0, 0, 0, 0, 0, 0);

  public CudaReduction(Node node) {
    if (node.operator().equals("sum")
        && Operators.read(Reduce.class, node).sumType().orElse(DataType.FLOAT32)
            != DataType.FLOAT32) {
      throw new UnsupportedOperatorException("only float32 is summed on the GPU");
    }
  }

  @Override
  public void planLaunches(LaunchPlanning planning) {
    if (planning.rule() instanceof Reduce reduce) {
      reduce(planning, reduce.reduced(planning), reduce.operator());
      return;
    }
    Pool2d rule = (Pool2d) planning.rule();
    boolean channelsLast = rule.pooling().format().channelsLast();
    boolean maximum = rule.pooling().maximum();
    boolean adaptive = rule.pooling().adaptive() || rule.pooling().globalPooling();
    TensorType out = planning.outputType(0);
    int rowAxis = channelsLast ? 1 : 2;
    if (adaptive && out.size(rowAxis, rowAxis + 2) == 1) {
      reduce(
          planning, Shapes.axes(out, new long[] {rowAxis, rowAxis + 1L}), maximum ? "max" : "mean");
      return;
    }
    int[] windows =
        Structs.join(
            Structs.window(adaptive ? ADAPTIVE : rule.along(planning, 0), false),
            Structs.window(adaptive ? ADAPTIVE : rule.along(planning, 1), false));
    int[] switches = Structs.flags(maximum, rule.pooling().exclusive());
    planning.launchEach(
        "pool",
        out.size(),
        planning.input(0),
        planning.output(0),
        Structs.join(
            Structs.image(planning.type(0), channelsLast),
            Structs.image(out, channelsLast),
            windows,
            switches));
  }

  private static void reduce(LaunchPlanning planning, BitSet axes, String kind) {
    TensorType x = planning.type(0);
    int[] kept = x.shape();
    int[] terms = x.shape();
    for (int axis = 0; axis < x.rank(); axis++) {
      (axes.get(axis) ? kept : terms)[axis] = 1;
    }
    int[] strides = Shapes.strides(x.shape());
    int length = x.withShape(terms).size();
    int reduction = kind.equals("max") ? 1 : kind.equals("min") ? 2 : 0;
    Walk walk = new Walk(terms, strides, strides);
    RowGroups.launch(
        planning,
        "reduce_rows",
        new Lines(
            planning.outputType(0).size(), length, walk.shape().length == 1 ? walk.step(0) : 0),
        planning.input(0),
        planning.output(0),
        reduction,
        kind.startsWith("mean") ? (float) length : 1f,
        Structs.layout(new Walk(kept, strides, strides)),
        Structs.layout(walk));
  }
}
