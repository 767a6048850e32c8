package dev.oarlock.program.internal.translate;

import dev.oarlock.core.DataType;
import java.util.List;
import java.util.Map;

/** Gathering, sorting and assigning by index. */
final class IndexingRules {
  private IndexingRules() {}

  static boolean apply(OldOp op) {
    switch (op.type()) {
      case "gather" -> op.simple("gather").input("Index").optionalNumber("axis", "Axis");
      case "gather_nd" -> op.simple("gather_nd").input("Index");
      case "index_select" -> op.simple("index_select").input("Index").rename("dim", "axis");
      case "where" -> op.input("Condition").simple("where").input("Y");
      case "one_hot_v2" ->
          op.simple("one_hot").number("depth", 0, "depth_tensor").without("allow_out_of_range");
      case "top_k", "top_k_v2" -> op.simple("topk").number("k", 1, "K").output("Indices");
      case "argsort" -> op.simple("argsort").output("Indices");
      case "one_hot" ->
          op.input(op.helper("squeeze", Map.of(), op.takeOne("X"), OldOp.longs(-1)))
              .output("Out")
              .number("depth", 0, "depth_tensor")
              .without("allow_out_of_range");
      case "take_along_axis" -> op.slots("Input Index", "Result").rename("Axis", "axis");
      case "put_along_axis" ->
          op.slots("Input Index Value", "Result")
              .rename("Axis", "axis")
              .rename("Reduce", "reduce")
              .rename("Include_self", "include_self");
      case "scatter" -> op.simple("scatter").input("Ids").input("Updates");
      case "index_add" -> op.simple("index_add").input("Index").input("AddValue");
      case "searchsorted" -> op.slots("SortedSequence Values", "Out");
      case "unique" -> unique(op);
      case "roll" -> op.simple("roll").integers("shifts", "ShiftsTensor");
      case "repeat_interleave" ->
          op.simple("repeat_interleave")
              .input("RepeatsTensor")
              .rename("Repeats", "repeats")
              .rename("dim", "axis");
      case "tril_triu" -> op.simple(op.old().getBoolean("lower", false) ? "tril" : "triu");
      case "diag_v2" -> op.simple("diag");
      case "set_value" -> setValue(op);
      case "lookup_table" ->
          op.as("embedding")
              .input(op.helper("squeeze", Map.of(), op.takeOne("Ids"), OldOp.longs(-1)))
              .input("W")
              .output("Out");
      case "lookup_table_v2" -> op.as("embedding").slots("Ids W", "Out");
      default -> {
        return false;
      }
    }
    return true;
  }

  private static void unique(OldOp op) {
    op.simple("unique")
        .output("Indices")
        .output("Index")
        .output("Counts")
        .dataType("dtype", DataType.INT64);
    if (!op.old().getBoolean("is_sorted", false)) {
      op.refuse("only its sorting form can be run; export the model with Paddle 2 or later");
    }
  }

  private static void setValue(OldOp op) {
    op.as("set_value_with_tensor").slots("Input", "Out").set("minus_one_is_before_start", true);
    if (op.has("ValueTensor")) {
      op.input("ValueTensor");
    } else {
      String type =
          ElementTypes.of(op.old().getInt("dtype", 5)).map(DataType::toString).orElse("unknown");
      List<Number> values = FillingRules.storedValues(op);
      op.input(
          op.helper(
              "assign_value",
              Map.of(
                  "dtype",
                  type,
                  "values",
                  values,
                  "shape",
                  values.size() == 1 ? List.of() : op.old().getNumbers("shape"))));
    }
    op.integers("starts", "StartsTensorList")
        .integers("ends", "EndsTensorList")
        .integers("steps", "StepsTensorList");
  }
}
