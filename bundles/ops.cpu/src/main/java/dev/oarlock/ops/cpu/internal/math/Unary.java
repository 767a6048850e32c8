package dev.oarlock.ops.cpu.internal.math;

import dev.oarlock.core.TensorType;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.cpu.internal.support.Functions;
import dev.oarlock.ops.cpu.shared.Checks;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The mathematical functions of one argument. */
@Operator(name = {"abs", "square", "sqrt", "rsqrt", "exp", "log", "erf", "floor", "pow"})
public final class Unary implements ShapeRule, Kernel {
  private final DoubleUnaryOperator real;
  private final @Nullable LongUnaryOperator whole;

  public Unary(Node node) {
    double exponent = node.attributes().getDouble("y", 1);
    real =
        switch (node.operator()) {
          case "abs" -> Math::abs;
          case "square" -> x -> x * x;
          case "sqrt" -> Math::sqrt;
          case "rsqrt" -> x -> 1 / Math.sqrt(x);
          case "exp" -> Math::exp;
          case "log" -> Math::log;
          case "erf" -> Functions::erf;
          case "floor" -> Math::floor;
          default -> x -> Math.pow(x, exponent);
        };
    whole =
        switch (node.operator()) {
          case "abs" -> Math::abs;
          case "square" -> x -> x * x;
          default -> null;
        };
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    return List.of(whole != null ? operands.type(0) : Checks.floating(operands.type(0)));
  }

  @Override
  public Step plan(Planning planning) {
    return whole == null || planning.type(0).dataType().isFloating()
        ? Elementwise.plan(planning, real, null)
        : Elementwise.planExact(planning, whole);
  }
}
