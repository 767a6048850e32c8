package dev.oarlock.ops.cpu.internal.math;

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
import dev.oarlock.ops.cpu.internal.CpuBackend;
import dev.oarlock.ops.cpu.internal.fusion.Lowerable;
import dev.oarlock.ops.cpu.internal.fusion.Lowering;
import dev.oarlock.ops.cpu.internal.tuned.RowFunctions;
import dev.oarlock.ops.cpu.shared.Checks;
import dev.oarlock.ops.cpu.shared.Described;
import dev.oarlock.ops.cpu.shared.Shapes;
import dev.oarlock.ops.cpu.shared.Walk;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** Reductions over some axes, or over all if none is named. */
@Operator(
    name = {
      "mean",
      "mean_all",
      "sum",
      "prod",
      "max",
      "min",
      "any",
      "all",
      "p_norm",
      "frobenius_norm",
      "logsumexp"
    },
    inputs = {"x", "axis?"})
public final class Reduce implements ShapeRule, Kernel, Lowerable, Described.Reducing {
  private final String operator;
  private final Fold fold;
  private final boolean keepAxes;
  private final boolean reducesAll;
  private final long[] storedAxes;
  private final Optional<DataType> sumType;

  public Reduce(Node node) {
    Attributes attributes = node.attributes();
    operator = node.operator();
    keepAxes = attributes.getBoolean("keepdim", attributes.getBoolean("keep_dim", false));
    reducesAll = attributes.getBoolean("asvector", attributes.getBoolean("reduce_all", false));
    storedAxes = attributes.getLongs("axis");
    fold = Fold.of(operator, attributes.getDouble("porder", 2));
    sumType =
        operator.equals("sum")
            ? DataType.named(attributes.getString("dtype", ""))
            : Optional.empty();
  }

  @Override
  public BitSet reduced(Operands operands) {
    TensorType x = operands.type(0);
    long[] axes = reducesAll ? new long[0] : operands.has(1) ? operands.longs(1) : storedAxes;
    BitSet reduced = Shapes.axes(Shapes.withAnAxis(x), axes);
    reduced.set(0, axes.length == 0 ? x.rank() : 0);
    return reduced;
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x =
        operator.startsWith("mean") || operator.endsWith("norm") || operator.equals("logsumexp")
            ? Checks.floating(operands.type(0))
            : operands.type(0);
    BitSet reduced = reduced(operands);
    int[] kept = x.shape();
    for (int axis = 0; axis < kept.length; axis++) {
      if (reduced.get(axis)
          && kept[axis] == 0
          && (operator.equals("max") || operator.equals("min"))) {
        throw new BadInputException(x + " has no elements along axis " + axis);
      }
      kept[axis] = reduced.get(axis) ? 1 : kept[axis];
    }
    TensorType out = keepAxes ? x.withShape(kept) : Shapes.without(x, reduced::get);
    boolean widens =
        operator.equals("sum") && (x.dataType() == DataType.BOOL || x.dataType() == DataType.INT32);
    boolean isLogic = operator.equals("any") || operator.equals("all");
    return List.of(
        out.withDataType(
            isLogic ? DataType.BOOL : sumType.orElse(widens ? DataType.INT64 : x.dataType())));
  }

  @Override
  public Step plan(Planning planning) {
    TensorType type = planning.type(0);
    BitSet reduced = reduced(planning);
    int[] shape = type.shape();
    int[] outer = type.shape();
    for (int axis = 0; axis < shape.length; axis++) {
      (reduced.get(axis) ? outer : shape)[axis] = 1;
    }
    Walk outputs = new Walk(outer, Shapes.strides(type.shape()));
    Walk terms = new Walk(shape, Shapes.strides(type.shape()));
    int count = type.withShape(shape).size();
    boolean overRows = reduced.cardinality() == 1 && reduced.get(Math.max(0, type.rank() - 1));
    if (operator.equals("max")
        && overRows
        && count >= RowFunctions.LONG_ROW
        && RowFunctions.take(type, count)) {
      return RowFunctions.maximum(CpuBackend.cpuOf(planning), planning, count, false);
    }
    return new Reduction(fold, outputs, terms, count);
  }

  @Override
  public boolean lower(Node node, Lowering lowering) {
    long[] axes =
        node.inputs(1).isEmpty()
            ? storedAxes
            : lowering.constant(node, 1).map(Tensor::toLongArray).orElse(new long[0]);
    boolean spatial =
        Arrays.equals(axes, new long[] {2, 3}) || Arrays.equals(axes, new long[] {-2, -1});
    if (!operator.equals("mean")
        || reducesAll
        || !keepAxes
        || !spatial
        || lowering.blockedChannels(node, 0).isEmpty()) {
      return false;
    }
    lowering.replaceByGlobalAverage(node);
    return true;
  }
}
