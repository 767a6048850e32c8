package dev.oarlock.ops.cpu.internal.math;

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
    return whole == null || planning.type(0).dataType().isFloating() ? Elementwise.plan(planning, real, null) : Elementwise.planExact(planning, whole);
  }
}
