package dev.oarlock.program.internal.translate;

import java.util.List;

/** The operators that quantisation leaves in a model. */
final class QuantisationRules {
  private QuantisationRules() {}

  static boolean apply(OldOp op) {
    switch (op.type()) {
      case "quantize_linear", "dequantize_linear" ->
          op.simple(op.type()).input("Scale").input("ZeroPoint");
      case "moving_average_abs_max_scale" -> op.simple(op.type());
      case "fake_quantize_range_abs_max",
          "fake_quantize_moving_average_abs_max",
          "fake_quantize_dequantize_moving_average_abs_max" ->
          op.simple(op.type()).input("InScale").output("OutScale");
      case "fake_channel_wise_quantize_abs_max" -> {
        op.simple(op.type());
        // At inference it reads the scales that training has left in its output.
        if (op.old().getBoolean("is_test", false)) {
          op.updating("OutScale");
        } else {
          op.output("OutScale");
        }
      }
      case "fake_quantize_abs_max",
          "fake_quantize_dequantize_abs_max",
          "fake_channel_wise_quantize_dequantize_abs_max" ->
          op.simple(op.type()).output("OutScale");
      case "fake_dequantize_max_abs", "dequantize_abs_max" -> op.simple(op.type()).input("Scale");
      case "fake_channel_wise_dequantize_max_abs" -> op.simple(op.type()).input("Scales");
      case "dequantize_log" -> op.simple(op.type()).input("Dict");
      case "lookup_table_dequant" -> op.slots("W Ids", "Out");
      case "quantize", "dequantize", "requantize" -> op.slots("Input", "Output");
      default -> {
        return false;
      }
    }
    // Only training reads these.
    List.of("InAccum", "InState", "Iter").forEach(op::take);
    return true;
  }
}
