package dev.oarlock.ops.cpu.internal.math;

import dev.oarlock.core.BadInputException;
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
import dev.oarlock.ops.cpu.internal.CpuBackend;
import dev.oarlock.ops.cpu.internal.support.Ranges;
import dev.oarlock.ops.cpu.internal.tuned.RowFunctions;
import dev.oarlock.ops.cpu.shared.Shapes;
import java.util.List;

/** The position of the first largest or smallest element along an axis. */
@Operator(
    name = {"argmax", "argmin"},
    inputs = {"x", "axis"})
public final class Argmax implements ShapeRule, Kernel {
  private final boolean largest;
  private final boolean keepAxis;
  private final boolean flatten;
  private final DataType indexType;

  public Argmax(Node node) {
    largest = node.operator().equals("argmax");
    keepAxis = node.attributes().getBoolean("keepdims", false);
    flatten = node.attributes().getBoolean("flatten", false);
    indexType = node.attributes().getDataType("dtype", DataType.INT64);
  }

  private boolean isWhole(TensorType x) {
    return flatten || x.rank() == 0;
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = operands.type(0);
    int axis = isWhole(x) ? -1 : x.axis(operands.scalar(1).getLong(0));
    int[] shape = x.shape();
    for (int at = 0; at < shape.length; at++) {
      if (axis < 0 || at == axis) {
        if (shape[at] == 0) {
          throw new BadInputException(x + " has no elements along axis " + at);
        }
        shape[at] = 1;
      }
    }
    return List.of(
        (keepAxis ? x.withShape(shape) : Shapes.without(x, at -> axis < 0 || at == axis))
            .withDataType(indexType));
  }

  @Override
  public Step plan(Planning planning) {
    TensorType type =
        isWhole(planning.type(0))
            ? planning.type(0).withShape(planning.type(0).size())
            : planning.type(0);
    int axis = isWhole(planning.type(0)) ? 0 : type.axis(planning.scalar(1).getLong(0));
    int length = type.dim(axis);
    int inner = type.size(axis + 1, type.rank());
    if (largest
        && inner == 1
        && length >= RowFunctions.LONG_ROW
        && RowFunctions.take(type, length)) {
      return RowFunctions.maximum(CpuBackend.cpuOf(planning), planning, length, true);
    }
    return call -> {
      Tensor x = call.input(0);
      Tensor out = call.output(0);
      Ranges.forEach(
          call,
          out.size(),
          length,
          (from, to) -> {
            for (int index = from; index < to; index++) {
              int start = index / inner * length * inner + index % inner;
              int best = 0;
              for (int at = 1; at < length; at++) {
                int next = start + at * inner;
                int held = start + best * inner;
                best = (largest ? isGreater(x, next, held) : isGreater(x, held, next)) ? at : best;
              }
              out.setLong(index, best);
            }
          });
    };
  }

  private static boolean isGreater(Tensor x, int first, int second) {
    return x.dataType().isFloating()
        ? x.getDouble(first) > x.getDouble(second)
        : x.getLong(first) > x.getLong(second);
  }
}
