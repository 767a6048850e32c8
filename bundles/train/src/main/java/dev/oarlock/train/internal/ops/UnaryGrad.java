package dev.oarlock.train.internal.ops;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import dev.oarlock.core.DataType;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.graph.Attributes;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.Operators;
import dev.oarlock.ops.math.Unary;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.shared.Ranges;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.DoubleBinaryOperator;

/** The gradients of the functions of one argument that the micro-kernels have no stages for. */
@Operator(
    name = "unary_grad",
    inputs = {"x", "out_grad", "out"},
    cpuOnly = true)
public final class UnaryGrad implements PlainOperator {
  public static final List<String> NAMES =
      List.of("abs", "square", "sqrt", "rsqrt", "exp", "log", "erf", "pow", "tanh", "gelu");

  private static final double ROOT_2_OVER_PI = Math.sqrt(2 / Math.PI);
  private static final double CUBIC = 0.044715;

  /** From the function's argument and its value. */
  private final DoubleBinaryOperator slope;

  public UnaryGrad(Node node) {
    Attributes attributes = node.attributes();
    slope =
        switch (attributes.getChoice("function", NAMES.toArray(String[]::new))) {
          case "abs" -> (x, _) -> Math.signum(x);
          case "square" -> (x, _) -> 2 * x;
          case "sqrt" -> (_, y) -> 0.5 / y;
          case "rsqrt" -> (_, y) -> -0.5 * y * y * y;
          case "exp" -> (_, y) -> y;
          case "log" -> (x, _) -> 1 / x;
          case "erf" -> (x, _) -> 2 / Math.sqrt(Math.PI) * Math.exp(-x * x);
          case "pow" -> power(Operators.read(Unary.class, "pow", attributes).exponent());
          case "tanh" -> (_, y) -> 1 - y * y;
          default -> UnaryGrad::tanhGelu;
        };
  }

  private static DoubleBinaryOperator power(double exponent) {
    return (x, _) -> exponent * Math.pow(x, exponent - 1);
  }

  private static double tanhGelu(double x, double unused) {
    double tanh = Math.tanh(ROOT_2_OVER_PI * (x + CUBIC * x * x * x));
    return (1 + tanh + x * (1 - tanh * tanh) * ROOT_2_OVER_PI * (1 + 3 * CUBIC * x * x)) / 2;
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    Checks.type(operands.type(0), operands.type(2));
    return List.of(Checks.type(Checks.of(DataType.FLOAT32, operands.type(0)), operands.type(1)));
  }

  @Override
  public void compute(Call call) {
    MemorySegment x = call.input(0).memory();
    MemorySegment given = call.input(1).memory();
    MemorySegment y = call.input(2).memory();
    MemorySegment out = call.output(0).memory();
    Ranges.forEach(
        call,
        call.output(0).size(),
        1,
        (from, to) -> {
          for (int at = from; at < to; at++) {
            double factor =
                slope.applyAsDouble(x.getAtIndex(JAVA_FLOAT, at), y.getAtIndex(JAVA_FLOAT, at));
            out.setAtIndex(JAVA_FLOAT, at, (float) (factor * given.getAtIndex(JAVA_FLOAT, at)));
          }
        });
  }
}
