package dev.oarlock.program.internal.translate;

import dev.oarlock.core.DataType;
import dev.oarlock.program.internal.ElementTypes;
import java.util.List;
import java.util.Map;

/** Gathering, sorting and assigning by index. */
final class IndexingRules {
  private IndexingRules() {}

  static boolean apply(OldOp op) {
    switch (op.type()) {
      case "gather" -> op.simple("gather").input("Index").number("axis", 0, "Axis");
      case "gather_nd" -> op.simple("gather_nd").input("Index");
      case "index_select" -> op.simple("index_select").input("Index").rename("dim", "axis");
      case "where" -> op.input("Condition").simple("where").input("Y");
      case "one_hot_v2" ->
          op.simple("one_hot").number("depth", 0, "depth_tensor").without("allow_out_of_range");
      case "top_k", "top_k_v2" -> op.simple("topk").number("k", 1, "K").output("Indices");
      case "argsort" -> op.simple("argsort").output("Indices");
      case "set_value" -> setValue(op);
      case "lookup_table" ->
          op.as("embedding")
              .input(
                  op.helper("squeeze", Map.of(), op.takeOne("Ids"), OldOp.literal(new long[] {-1})))
              .input("W")
              .output("Out");
      case "lookup_table_v2" -> op.as("embedding").input("Ids").input("W").output("Out");
      default -> {
        return false;
      }
    }
    return true;
  }

  private static void setValue(OldOp op) {
    op.as("set_value_with_tensor")
        .input("Input")
        .output("Out")
        .set("minus_one_is_before_start", true);
    if (op.has("ValueTensor")) {
      op.input("ValueTensor");
    } else {
      String type =
          ElementTypes.of(op.old().getInt("dtype", 5)).map(DataType::toString).orElse("unknown");
      List<Number> values = TensorRules.storedValues(op);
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
