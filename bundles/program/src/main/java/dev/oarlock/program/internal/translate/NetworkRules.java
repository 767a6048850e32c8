package dev.oarlock.program.internal.translate;

/** Convolution, pooling, normalisation, resizing and activations. */
final class NetworkRules {
  private NetworkRules() {}

  static boolean apply(OldOp op) {
    switch (op.type()) {
      case "conv2d", "depthwise_conv2d" -> convolution(op);
      case "conv2d_transpose", "depthwise_conv2d_transpose" ->
          convolution(op).integers("output_size");
      case "pool2d" -> layout(op.simple("pool2d").integers("ksize"), "data_format");
      case "batch_norm", "sync_batch_norm" ->
          layout(
              op.as("batch_norm")
                  .input("X")
                  .input("Mean")
                  .input("Variance")
                  .input("Scale")
                  .input("Bias")
                  .output("Y")
                  .without("fuse_with_relu"),
              "data_layout");
      case "layer_norm" -> op.input("X").input("Scale").input("Bias").output("Y");
      case "dropout" ->
          op.simple("dropout")
              .input("Seed")
              .number("dropout_prob", 0.5)
              .rename("dropout_implementation", "mode");
      case "nearest_interp_v2", "bilinear_interp_v2" ->
          interpolation(op, op.type().replace("_v2", ""));
      case "nearest_interp", "bilinear_interp" ->
          interpolation(op, op.type()).set("ratio_from_sizes", true);
      case "hard_sigmoid" -> op.simple("hardsigmoid");
      case "hard_swish" ->
          fixed(fixed(fixed(op.simple("hardswish"), "threshold", 6), "scale", 6), "offset", 3);
      case "relu6" -> fixed(op.simple("relu6"), "threshold", 6);
      case "swish" -> fixed(op.simple("swish"), "beta", 1);
      case "leaky_relu" ->
          op.simple("leaky_relu").set("negative_slope", op.old().getDouble("alpha", 0.02));
      case "prelu" -> op.simple("prelu").input("Alpha");
      case "rnn" ->
          op.input("Input")
              .input("PreState")
              .input("WeightList")
              .input("SequenceLength")
              .output("Out")
              .output("DropoutState")
              .output("State");
      case "gru" -> op.input("Input").input("H0").input("Weight").input("Bias").output("Hidden");
      case "viterbi_decode" ->
          op.input("Input").input("Transition").input("Length").output("Scores").output("Path");
      case "crf_decoding" ->
          op.input("Emission")
              .input("Transition")
              .input("Length")
              .output("Scores")
              .output("ViterbiPath");
      case "grid_sampler" -> op.as("grid_sample").input("X").input("Grid").output("Output");
      case "softmax" -> op.simple("softmax");
      default -> {
        return false;
      }
    }
    return true;
  }

  private static OldOp convolution(OldOp op) {
    op.input("Input").input("Filter").output("Output");
    return layout(
        op.without(
            "fuse_relu",
            "fuse_brelu",
            "fuse_activation",
            "fuse_residual_connection",
            "fuse_relu_before_depthwise_conv"),
        "data_format");
  }

  private static OldOp interpolation(OldOp op, String operator) {
    return layout(
        op.simple(operator).input("OutSize").input("SizeTensor").input("Scale"), "data_layout");
  }

  private static OldOp layout(OldOp op, String attribute) {
    String layout = op.old().getString(attribute, "NCHW");
    return op.set("data_format", layout.equals("AnyLayout") ? "NCHW" : layout);
  }

  /** Paddle 3 has dropped these attributes, and computes as if they had their defaults. */
  private static OldOp fixed(OldOp op, String attribute, double value) {
    double found = op.old().getDouble(attribute, value);
    return found == value
        ? op
        : op.refuse(attribute + " is " + found + ", but only " + value + " can be run");
  }
}
