package dev.oarlock.program.internal.translate;

import dev.oarlock.core.DataType;
import dev.oarlock.core.graph.Value;
import java.util.List;
import java.util.Map;

/** Changing the shapes of tensors, cutting and padding them, and tensor arrays. */
final class TensorRules {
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
      case "concat" -> op.simple("concat").optionalNumber("axis", "AxisTensor");
      case "stack" -> op.slots("X", "Y");
      case "split" -> split(op);
      case "slice" -> {
        if (op.isArray("Input") && op.old().getLongs("decrease_axis").length > 0) {
          op.as("slice_array_dense")
              .slots("Input", "Out")
              .integers("starts", "StartsTensor", "StartsTensorList");
          List.of("EndsTensor", "EndsTensorList").forEach(op::take);
        } else {
          slice(op.isArray("Input") ? op.as("slice_array") : op);
        }
      }
      case "strided_slice" ->
          slice(op)
              .integers("strides", "StridesTensorList", "StridesTensor")
              .set("minus_one_is_before_start", true);
      case "expand_v2" -> op.simple("expand").integers("shape", "Shape", "expand_shapes_tensor");
      case "tile" ->
          op.simple("tile").integers("repeat_times", "RepeatTimes", "repeat_times_tensor");
      case "expand" ->
          op.simple("tile").integers("expand_times", "ExpandTimes", "expand_times_tensor");
      case "expand_as_v2" -> op.simple("expand_as").input("Y");
      case "reverse" -> op.simple("flip");
      case "size" -> op.as("numel").slots("Input", "Out");
      case "assert" -> op.input("Cond").input("Data");
      case "print" -> op.as("assign").slots("In", "Out");
      case "shuffle_channel" -> op.simple("channel_shuffle").rename("group", "groups");
      case "crop_tensor" ->
          op.simple("crop")
              .integers("shape", "ShapeTensor", "Shape")
              .integers("offsets", "OffsetsTensor", "Offsets");
      case "crop" ->
          (op.simple("crop").has("Y")
                  ? op.input(op.helper("shape64", Map.of(), op.takeOne("Y")))
                  : op.integers("shape"))
              .integers("offsets", "Offsets");
      case "pad" -> op.simple("pad").number("pad_value", 0);
      case "pad2d" -> padImage(op);
      case "pad3d" ->
          op.simple("pad3d").integers("paddings", "Paddings").rename("value", "pad_value");
      case "shape" -> op.slots("Input", "Out");
      case "cast" -> op.simple("cast").dataType("out_dtype", DataType.FLOAT32);

      case "where_index" -> op.as("nonzero").slots("Condition", "Out");
      case "masked_select" -> op.slots("X Mask", "Y");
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
    Value padded = op.helper("unsqueeze", Map.of(), op.takeOne("X"), OldOp.longs(0));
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
    return op.slots("Input", "Out")
        .integers("starts", "StartsTensor", "StartsTensorList")
        .integers("ends", "EndsTensor", "EndsTensorList");
  }

  /** An image is padded as a volume of depth 1, whose paddings come in another order. */
  private static void padImage(OldOp op) {
    boolean channelsLast = op.old().getString("data_format", "").endsWith("C");
    Value depth = OldOp.longs(channelsLast ? 1 : 2);
    Value given =
        op.has("Paddings") ? op.takeOne("Paddings") : OldOp.longs(op.old().getLongs("paddings"));
    Value widthFirst = op.helper("gather", Map.of(), given, OldOp.longs(2, 3, 0, 1));
    Map<String, Object> attributes = op.given("mode", "pad_value", "data_format");
    attributes.replace("mode", "edge", "replicate");
    Value padded =
        op.helper(
            "pad3d",
            attributes,
            op.helper("unsqueeze", Map.of(), op.takeOne("X"), depth),
            op.helper("pad", Map.of("paddings", List.of(0, 2)), widthFirst, OldOp.literal(0)));
    op.as("squeeze").input(padded).input(depth).output("Out");
  }
}
