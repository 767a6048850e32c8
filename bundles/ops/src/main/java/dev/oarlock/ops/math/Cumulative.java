package dev.oarlock.ops.math;

import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Attribute.Named;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.Lines;
import dev.oarlock.ops.support.Each;
import java.util.List;

/** Running sums and products along an axis, and the logarithm of a running sum of exponentials. */
@Operator(
    name = {"cumsum", "cumprod", "logcumsumexp"},
    inputs = {"x", "axis?"})
public record Cumulative(
    String operator,
    @Named({"dim", "axis"}) @Default("-1") long dim,
    boolean flatten,
    boolean exclusive,
    boolean reverse)
    implements ShapeRule, Kernel {

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x =
        operator.startsWith("log") ? Checks.floating(operands.type(0)) : operands.type(0);
    return List.of(flatten ? x.withShape(x.size()) : x);
  }

  @Override
  public Step plan(Planning planning) {
    Lines lines =
        Lines.of(planning.outputType(0), planning.has(1) ? planning.scalar(1).getLong(0) : dim);
    Reducer reducer = Reducer.of(operator.replace("cum", ""), 0);
    return call ->
        Each.index(
            call,
            lines.count(),
            lines.length(),
            line -> accumulate(reducer, call.input(0), call.output(0), lines, line));
  }

  private void accumulate(Reducer reducer, Tensor x, Tensor out, Lines lines, int line) {
    double real = reducer.start();
    long whole = (long) reducer.start();
    int start = lines.start(line);
    for (int done = 0; done < lines.length(); done++) {
      int at = start + (reverse ? lines.length() - 1 - done : done) * lines.step();
      if (x.dataType().isFloating()) {
        // Paddle begins with the lowest finite number.
        double before =
            done == 0 && operator.startsWith("log")
                ? x.dataType() == DataType.FLOAT64 ? -Double.MAX_VALUE : -Float.MAX_VALUE
                : real;
        real = reducer.real().applyAsDouble(real, x.getDouble(at));
        out.setDouble(at, exclusive ? before : real);
      } else {
        long before = whole;
        whole = reducer.whole().applyAsLong(whole, x.getLong(at));
        out.setLong(at, exclusive ? before : whole);
      }
    }
  }
}
