package dev.oarlock.ops.math;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Attribute.IfOperator;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.shared.Lines;
import dev.oarlock.ops.shared.Shapes;
import dev.oarlock.ops.spi.Primitives;
import dev.oarlock.ops.support.Each;
import java.util.List;
import java.util.Optional;

/** The position of the first largest or smallest element along an axis. */
@Operator(
    name = {"argmax", "argmin"},
    inputs = {"x", "axis"})
public record Argmax(
    @IfOperator("argmax") boolean largest,
    boolean keepdims,
    boolean flatten,
    @Default("int64") DataType dtype)
    implements ShapeRule, Kernel {

  /** The lines that are searched, one for each output. */
  public Lines lines(Operands operands) {
    TensorType x = operands.type(0);
    return isWhole(x) ? new Lines(1, x.size(), 1) : Lines.of(x, operands.scalar(1).getLong(0));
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
        (keepdims ? x.withShape(shape) : Shapes.without(x, at -> axis < 0 || at == axis))
            .withDataType(dtype));
  }

  @Override
  public Step plan(Planning planning) {
    Lines lines = lines(planning);
    int length = lines.length();
    int inner = lines.step();
    Optional<Step> tuned =
        largest && inner == 1
            ? Primitives.of(planning).rowMaximum(planning, length, true)
            : Optional.empty();
    if (tuned.isPresent()) {
      return tuned.get();
    }
    return call -> {
      Tensor x = call.input(0);
      Tensor out = call.output(0);
      Each.index(
          call,
          out.size(),
          length,
          index -> {
            int start = lines.start(index);
            int best = 0;
            for (int at = 1; at < length; at++) {
              int next = start + at * inner;
              int held = start + best * inner;
              best = (largest ? isGreater(x, next, held) : isGreater(x, held, next)) ? at : best;
            }
            out.setLong(index, best);
          });
    };
  }

  private static boolean isGreater(Tensor x, int first, int second) {
    return x.dataType().isFloating()
        ? x.getDouble(first) > x.getDouble(second)
        : x.getLong(first) > x.getLong(second);
  }
}
