package dev.oarlock.program.internal.translate;

import dev.oarlock.core.DataType;
import java.util.List;

/** Making tensors out of attributes and sizes. */
final class FillingRules {
  private static final List<String> VALUE_LISTS =
      List.of(
          "values", "fp32_values", "fp64_values", "int32_values", "int64_values", "bool_values");

  private FillingRules() {}

  static boolean apply(OldOp op) {
    switch (op.type()) {
      case "fill_constant", "empty" -> fill(op);
      case "fill_constant_batch_size_like" ->
          typed(op.input("Input"), "full_batch_size_like").number("value", 0);
      case "fill_any_like" -> typed(op.input("X"), "full_like").number("value", 0);
      case "fill_zeros_like" -> op.simple("full_like").input(OldOp.literal(0));
      case "assign_value" -> typed(op, "assign_value").set("values", storedValues(op));
      case "range" -> op.as("arange").slots("Start End Step", "Out");
      case "linspace" -> typed(op, "linspace").input("Start").input("Stop").input("Num");
      case "eye" -> typed(op, "eye").number("num_rows", 0).number("num_columns", -1);
      case "uniform_random" ->
          shaped(typed(op, "uniform")).number("min", -1).number("max", 1).without("diag_num");
      case "gaussian_random" -> shaped(typed(op, "gaussian"));
      case "multinomial" -> op.simple("multinomial").number("num_samples", 1);
      case "randint" -> shaped(typed(op, "randint"));
      default -> {
        return false;
      }
    }
    return true;
  }

  private static OldOp typed(OldOp op, String operator) {
    return op.as(operator)
        .output("Out")
        .dataType(op.old().has("data_type") ? "data_type" : "dtype", DataType.FLOAT32);
  }

  private static OldOp shaped(OldOp op) {
    return op.integers("shape", "ShapeTensor", "ShapeTensorList");
  }

  private static void fill(OldOp op) {
    typed(op, "full_with_tensor");
    // The text is there because the float attribute cannot hold every 64-bit integer.
    if (op.old().getString("str_value", "").isEmpty()) {
      op.number("value", 0, "ValueTensor");
    } else {
      op.text("str_value", "", "ValueTensor");
    }
    shaped(op);
  }

  /** The numbers that an operator holds, in whichever attribute its generation and type use. */
  static List<Number> storedValues(OldOp op) {
    return VALUE_LISTS.stream().flatMap(name -> op.old().getNumbers(name).stream()).toList();
  }
}
