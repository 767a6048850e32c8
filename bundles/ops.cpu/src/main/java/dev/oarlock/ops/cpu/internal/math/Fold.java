package dev.oarlock.ops.cpu.internal.math;

import dev.oarlock.core.Tensor;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;

/**
 * How a reduction takes in its terms.
 *
 * @param end turns the result and the number of terms into the answer
 */
record Fold(
    double start, DoubleBinaryOperator real, LongBinaryOperator whole, DoubleBinaryOperator end) {
  Fold(double start, DoubleBinaryOperator real, LongBinaryOperator whole) {
    this(start, real, whole, (result, _) -> result);
  }

  /** Takes in some neighbouring terms. */
  double over(double before, Tensor x, int start, int length) {
    double result = before;
    for (int at = start; at < start + length; at++) {
      result = real.applyAsDouble(result, x.getDouble(at));
    }
    return result;
  }

  static Fold of(String operator, double order) {
    return switch (operator) {
      case "sum" -> new Fold(0, Double::sum, Long::sum);
      case "prod" -> new Fold(1, (a, b) -> a * b, (a, b) -> a * b);
      case "max" -> new Fold(Double.NEGATIVE_INFINITY, Math::max, Math::max);
      case "min" -> new Fold(Double.POSITIVE_INFINITY, Math::min, Math::min);
      case "any" -> new Fold(0, (a, b) -> b != 0 ? 1 : a, (a, b) -> b != 0 ? 1 : a);
      case "all" -> new Fold(1, (a, b) -> b == 0 ? 0 : a, (a, b) -> b == 0 ? 0 : a);
      case "p_norm" -> norm(order);
      case "frobenius_norm" -> norm(2);
      case "logsumexp" -> new Fold(Double.NEGATIVE_INFINITY, Fold::addLogarithms, Long::sum);
      default -> new Fold(0, Double::sum, Long::sum, (sum, count) -> sum / count);
    };
  }

  private static double addLogarithms(double a, double b) {
    double larger = Math.max(a, b);
    return Double.isInfinite(larger) ? larger : larger + Math.log1p(Math.exp(-Math.abs(a - b)));
  }

  private static Fold norm(double order) {
    if (order == 2) {
      return new Fold(0, (a, b) -> a + b * b, Long::sum, (sum, _) -> Math.sqrt(sum));
    } else if (order == 0) {
      return new Fold(0, (a, b) -> b != 0 ? a + 1 : a, Long::sum);
    } else if (Double.isInfinite(order)) {
      return new Fold(
          -order,
          (a, b) -> order > 0 ? Math.max(a, Math.abs(b)) : Math.min(a, Math.abs(b)),
          Long::sum);
    }
    return new Fold(
        0,
        (a, b) -> a + Math.pow(Math.abs(b), order),
        Long::sum,
        (sum, _) -> Math.pow(sum, 1 / order));
  }
}
