package dev.oarlock.program.internal.translate;

import dev.oarlock.core.DataType;
import dev.oarlock.core.graph.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Arithmetic, comparisons, matrix products and reductions. */
final class MathRules {
  private MathRules() {}

  static boolean apply(OldOp op) {
    switch (op.type()) {
      case "elementwise_add" -> binary(op, "add");
      case "elementwise_sub" -> binary(op, "subtract");
      case "elementwise_mul" -> binary(op, "multiply");
      case "elementwise_div" -> binary(op, "divide");
      case "elementwise_max" -> binary(op, "maximum");
      case "elementwise_min" -> binary(op, "minimum");
      case "elementwise_mod" -> binary(op, "remainder");
      case "elementwise_floordiv" -> binary(op, "floor_divide");
      case "elementwise_fmax", "elementwise_fmin" ->
          binary(op, op.type().replace("elementwise_", ""));
      case "atan2" -> op.slots("X1 X2", "Out");
      case "round" -> op.simple("round").set("half_away_from_zero", true);
      case "isnan_v2", "isinf_v2", "isfinite_v2" -> op.simple(op.type().replace("_v2", ""));
      case "isnan", "isinf", "isfinite" -> wholeTest(op);
      case "isclose", "allclose" ->
          op.slots("Input Other", "Out").text("rtol", "1e-5", "Rtol").text("atol", "1e-8", "Atol");
      case "bilinear_tensor_product" -> bilinear(op);
      case "bmm" -> op.simple("matmul").input("Y");
      case "mv" -> op.simple("matmul").input("Vec");
      case "addmm" ->
          op.input("Input")
              .simple("addmm")
              .input("Y")
              .rename("Alpha", "alpha")
              .rename("Beta", "beta");
      case "elementwise_pow",
          "equal",
          "not_equal",
          "less_than",
          "less_equal",
          "greater_than",
          "greater_equal" ->
          binary(op, op.type());
      case "scale" -> op.simple("scale").number("scale", 1, "ScaleTensor");
      case "increment" ->
          op.simple("scale").input(OldOp.literal(1)).set("bias", op.old().getDouble("step", 1));
      case "pow" -> {
        if (op.has("FactorTensor")) {
          op.simple("elementwise_pow").input("FactorTensor");
        } else {
          op.simple("pow").rename("factor", "y");
        }
      }
      case "clip" ->
          op.simple("clip")
              .number("min", Double.NEGATIVE_INFINITY, "Min")
              .number("max", Double.POSITIVE_INFINITY, "Max");
      case "cumsum" -> op.simple("cumsum").optionalNumber("axis");
      case "sum" -> op.simple("add_n");
      case "mul" -> flattenedProduct(op);
      case "matmul" -> scaledProduct(op);
      case "matmul_v2" ->
          op.simple("matmul")
              .input("Y")
              .rename("trans_x", "transpose_x")
              .rename("trans_y", "transpose_y");
      case "mean" -> op.simple("mean_all");
      case "reduce_mean",
          "reduce_sum",
          "reduce_max",
          "reduce_min",
          "reduce_prod",
          "reduce_amax",
          "reduce_amin",
          "frobenius_norm",
          "reduce_any",
          "reduce_all" ->
          reduction(op);
      case "arg_max", "arg_min" ->
          op.simple(op.type().replace("_", "")).number("axis", 0).dataType("dtype", DataType.INT64);
      default -> {
        return false;
      }
    }
    return true;
  }

  /** The smaller operand used to be aligned at {@code axis}; now it is aligned at the end. */
  private static void binary(OldOp op, String operator) {
    op.as(operator).output("Out");
    Value x = op.takeOne("X");
    Value y = op.takeOne("Y");
    int axis = op.old().getInt("axis", -1);
    if (axis >= 0) {
      int difference = OldOp.declaredRank(x) - OldOp.declaredRank(y);
      x = withTrailingOnes(op, x, -difference - axis);
      y = withTrailingOnes(op, y, difference - axis);
      if (difference != 0 && axis > Math.abs(difference)) {
        op.refuse("axis " + axis + " leaves no room for the smaller operand");
      }
    }
    op.input(x).input(y);
  }

  private static Value withTrailingOnes(OldOp op, Value value, int count) {
    if (count <= 0) {
      return value;
    }
    long[] axes = new long[count];
    Arrays.fill(axes, -1);
    return op.helper("unsqueeze", Map.of(), value, OldOp.longs(axes));
  }

  private static void flattenedProduct(OldOp op) {
    op.as("matmul").output("Out");
    Value x = op.takeOne("X");
    Value y = op.takeOne("Y");
    int innerAxes = op.old().getInt("y_num_col_dims", 1);
    if (OldOp.declaredRank(y) != innerAxes + 1) {
      op.refuse("only a Y with one axis of columns can be run");
    }
    op.input(
        op.helper(
            "flatten",
            Map.of("start_axis", op.old().getInt("x_num_col_dims", 1), "stop_axis", -1),
            x));
    op.input(op.helper("flatten", Map.of("start_axis", 0, "stop_axis", innerAxes - 1), y));
  }

  private static void scaledProduct(OldOp op) {
    op.output("Out");
    Value x = op.takeOne("X");
    Value y = op.takeOne("Y");
    double alpha = op.old().getDouble("alpha", 1);
    boolean transposeX = op.old().getBoolean("transpose_X", false);
    boolean transposeY = op.old().getBoolean("transpose_Y", false);
    if (alpha == 1) {
      op.input(x).input(y).set("transpose_x", transposeX).set("transpose_y", transposeY);
    } else {
      op.as("scale")
          .input(
              op.helper(
                  "matmul", Map.of("transpose_x", transposeX, "transpose_y", transposeY), x, y))
          .input(OldOp.literal(alpha));
    }
  }

  /** Paddle 1 tests a tensor as a whole, and answers with one element. */
  private static void wholeTest(OldOp op) {
    Value each = op.helper(op.type(), Map.of(), op.takeOne("X"));
    Value verdict = op.helper(op.type().equals("isfinite") ? "all" : "any", Map.of(), each);
    op.as("reshape").input(verdict).input(OldOp.longs(1)).output("Out");
  }

  private static void bilinear(OldOp op) {
    Value weighed =
        op.helper(
            "einsum",
            Map.of("equation", "bi,oij,bj->bo"),
            List.of(op.takeOne("X"), op.takeOne("Weight"), op.takeOne("Y")));
    (op.has("Bias") ? op.as("add").input(weighed).input("Bias") : op.as("assign").input(weighed))
        .output("Out");
  }

  private static void reduction(OldOp op) {
    op.simple(op.type().replaceFirst("^reduce_(a(?=m))?", "")).rename("keep_dim", "keepdim");
    op.set("reduce_all", false);
    if (op.old().getBoolean("reduce_all", false) && !op.has("dim")) {
      op.input(OldOp.longs());
    } else {
      op.integers("dim", new long[] {0});
    }
    if (op.old().has("out_dtype")) {
      op.dataType("out_dtype", DataType.FLOAT32);
    }
  }
}
