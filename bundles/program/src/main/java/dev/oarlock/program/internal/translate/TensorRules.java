package dev.oarlock.program.internal.translate;

import dev.oarlock.core.BadModelException;
import dev.oarlock.core.DataType;
import dev.oarlock.core.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Making tensors, changing their shapes, and tensor arrays. */
final class TensorRules {
  private static final List<String> VALUE_LISTS =
      List.of(
          "values", "fp32_values", "fp64_values", "int32_values", "int64_values", "bool_values");

  private TensorRules() {}

  static boolean apply(OldOp op) {
    switch (op.type()) {
      case "reshape", "reshape2" -> op.simple("reshape").integers("shape", "ShapeTensor", "Shape");
      case "flatten_contiguous_range" -> op.simple("flatten");
      case "flatten", "flatten2" -> flattenToMatrix(op);
      case "squeeze", "squeeze2" -> op.simple("squeeze").integers("axes");
      case "unsqueeze", "unsqueeze2" ->
          op.simple("unsqueeze").integers("axes", "AxesTensorList", "AxesTensor");
      case "transpose", "transpose2" -> op.simple("transpose").rename("axis", "perm");
      case "concat" -> op.simple("concat").number("axis", 0, "AxisTensor");
      case "stack" -> op.input("X").output("Y");
      case "split" -> split(op);
      case "slice" -> {
        if (op.isArray("Input") && op.old().getLongs("decrease_axis").length > 0) {
          op.as("slice_array_dense")
              .input("Input")
              .output("Out")
              .integers("starts", "StartsTensor", "StartsTensorList");
          List.of("EndsTensor", "EndsTensorList").forEach(op::take);
        } else {
          slice(op);
        }
      }
      case "strided_slice" ->
          slice(op)
              .integers("strides", "StridesTensorList", "StridesTensor")
              .set("minus_one_is_before_start", true);
      case "expand_v2" -> op.simple("expand").integers("shape", "Shape", "expand_shapes_tensor");
      case "tile" ->
          op.simple("tile").integers("repeat_times", "RepeatTimes", "repeat_times_tensor");
      case "range" -> op.as("arange").input("Start").input("End").input("Step").output("Out");
      case "pad3d" ->
          op.simple("pad3d").integers("paddings", "Paddings").rename("value", "pad_value");
      case "shape" -> op.input("Input").output("Out");
      case "cast" -> op.simple("cast").dataType("out_dtype", DataType.FLOAT32);
      case "fill_constant" -> fill(op);
      case "fill_constant_batch_size_like" -> fillWithBatchOf(op);
      case "fill_any_like" ->
          op.simple("full_like").number("value", 0).dataType("dtype", DataType.FLOAT32);
      case "assign_value" ->
          op.output("Out").dataType("dtype", DataType.FLOAT32).set("values", storedValues(op));
      case "where_index" -> op.as("nonzero").input("Condition").output("Out");
      case "masked_select" -> op.input("X").input("Mask").output("Y");
      case "write_to_array" -> op.as("array_write").updating("Out").input("X").input("I");
      case "read_from_array" -> op.simple("array_read").input("I");
      case "lod_array_length" -> op.simple("array_length");
      case "tensor_array_to_tensor" -> op.simple("array_to_tensor");
      default -> {
        return false;
      }
    }
    return true;
  }

  private static void flattenToMatrix(OldOp op) {
    int axis = op.old().getInt("axis", 1);
    op.as("flatten").output("Out").set("start_axis", 0).set("stop_axis", axis);
    // A leading 1 gives axis 0 something to flatten.
    Value padded = op.helper("unsqueeze", Map.of(), op.takeOne("X"), OldOp.literal(new long[] {0}));
    op.input(op.helper("flatten", Map.of("start_axis", axis + 1, "stop_axis", -1), padded));
  }

  private static void split(OldOp op) {
    if (op.old().getInt("num", 0) > 0) {
      op.simple("split_with_num");
    } else {
      op.simple("split").integers("sections", "SectionsTensorList");
    }
    op.number("axis", 0, "AxisTensor");
  }

  private static OldOp slice(OldOp op) {
    return op.input("Input")
        .output("Out")
        .integers("starts", "StartsTensor", "StartsTensorList")
        .integers("ends", "EndsTensor", "EndsTensorList");
  }

  private static void fill(OldOp op) {
    op.as("full_with_tensor")
        .output("Out")
        .dataType(op.old().has("data_type") ? "data_type" : "dtype", DataType.FLOAT32);
    // The text is there because the float attribute cannot hold every 64-bit integer.
    String text = op.old().getString("str_value", "");
    if (text.isEmpty() || op.has("ValueTensor")) {
      op.number("value", 0, "ValueTensor");
    } else {
      op.input(parse(text));
    }
    op.integers("shape", "ShapeTensor", "ShapeTensorList");
  }

  /** The shape is the attribute's, but for one size that is taken from the input. */
  private static void fillWithBatchOf(OldOp op) {
    int from = op.old().getInt("input_dim_idx", 0);
    Value sizes = op.helper("shape64", Map.of(), op.takeOne("Input"));
    Value batch =
        op.helper(
            "slice",
            Map.of("axes", List.of(0)),
            sizes,
            OldOp.literal(new long[] {from}),
            OldOp.literal(new long[] {from + 1L}));
    List<Value> shape = new ArrayList<>();
    for (long size : op.old().getLongs("shape")) {
      shape.add(
          shape.size() == op.old().getInt("output_dim_idx", 0)
              ? batch
              : OldOp.literal(new long[] {size}));
    }
    op.as("full_with_tensor")
        .output("Out")
        .dataType("dtype", DataType.FLOAT32)
        .number("value", 0)
        .inputs(shape);
  }

  private static Value parse(String text) {
    try {
      return text.matches("-?\\d+")
          ? OldOp.literal(new long[] {Long.parseLong(text)})
          : OldOp.literal(
              Double.parseDouble(text.replace("inf", "Infinity").replace("nan", "NaN")));
    } catch (NumberFormatException e) {
      throw new BadModelException("str_value is '" + text + "', where a number is expected", e);
    }
  }

  /** The numbers that an operator holds, in whichever attribute its generation and type use. */
  static List<Number> storedValues(OldOp op) {
    return VALUE_LISTS.stream().flatMap(name -> op.old().getNumbers(name).stream()).toList();
  }
}
