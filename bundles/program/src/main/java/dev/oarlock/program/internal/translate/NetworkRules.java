package dev.oarlock.program.internal.translate;

import dev.oarlock.core.graph.Value;
import java.util.List;
import java.util.Map;

/** Convolution, pooling, normalisation, resizing and activations. */
final class NetworkRules {
  private NetworkRules() {}

  static boolean apply(OldOp op) {
    switch (op.type()) {
      case "conv2d", "depthwise_conv2d" -> convolution(op);
      case "conv2d_transpose", "depthwise_conv2d_transpose" ->
          convolution(op).integers("output_size");
      case "conv3d", "conv3d_transpose" -> convolution(op);
      case "deformable_conv", "deformable_conv_v1" ->
          op.as("deformable_conv").slots("Input Offset Filter Mask", "Output");
      case "pool3d" -> layout(op.simple("pool3d").rename("ksize", "kernel_size"), "data_format");
      case "max_pool2d_with_index", "max_pool3d_with_index" ->
          op.simple(op.type()).output("Mask").rename("ksize", "kernel_size");
      case "unpool" -> op.simple("unpool").input("Indices").integers("output_size");
      case "group_norm", "instance_norm" -> layout(op.slots("X Scale Bias", "Y"), "data_layout");
      case "lrn" -> layout(op.simple("lrn"), "data_format");
      case "affine_channel" -> channelAffine(op);
      case "affine_grid" -> op.slots("Theta", "Output").integers("output_shape", "OutputShape");

      case "memory_efficient_attention" ->
          op.as("flash_attn")
              .input("query")
              .input("key")
              .input("value")
              .inputs(List.of())
              .input("bias")
              .output("output")
              .rename("dropout_p", "dropout")
              .set("aligned_at_start", true);
      case "brelu" -> op.simple("hardtanh");
      case "hard_shrink" -> op.simple("hardshrink");
      case "softshrink" -> op.simple("softshrink").rename("lambda", "threshold");
      case "mish" -> op.simple("mish").rename("threshold", "lambda");
      case "pool2d" -> layout(op.simple("pool2d").integers("ksize"), "data_format");
      case "batch_norm", "sync_batch_norm" ->
          layout(op.as("batch_norm").slots("X Mean Variance Scale Bias", "Y"), "data_layout");
      case "layer_norm" -> op.slots("X Scale Bias", "Y");
      case "dropout" ->
          op.simple("dropout")
              .input("Seed")
              .optionalNumber("dropout_prob")
              .rename("dropout_implementation", "mode");
      case "nearest_interp_v2",
          "linear_interp_v2",
          "bilinear_interp_v2",
          "trilinear_interp_v2",
          "bicubic_interp_v2" ->
          interpolation(op, op.type().replace("_v2", ""));
      case "nearest_interp",
          "linear_interp",
          "bilinear_interp",
          "trilinear_interp",
          "bicubic_interp" ->
          interpolation(op, op.type()).set("ratio_from_sizes", true);
      case "hard_sigmoid" -> op.simple("hardsigmoid");
      case "hard_swish" ->
          fixed(fixed(fixed(op.simple("hardswish"), "threshold", 6), "scale", 6), "offset", 3);
      case "relu6" -> fixed(op.simple("relu6"), "threshold", 6);
      case "swish" -> fixed(op.simple("swish"), "beta", 1);
      case "leaky_relu" -> op.simple("leaky_relu").rename("alpha", "negative_slope");
      case "prelu" -> op.simple("prelu").input("Alpha");

      case "grid_sampler" -> op.as("grid_sample").slots("X Grid", "Output");
      case "softmax" -> op.simple("softmax");
      default -> {
        return false;
      }
    }
    return true;
  }

  static OldOp convolution(OldOp op) {
    op.slots("Input Filter", "Output");
    return layout(op.without("fuse_relu_before_depthwise_conv"), "data_format");
  }

  /** It is a batch norm whose statistics change nothing. */
  private static void channelAffine(OldOp op) {
    op.simple("batch_norm").set("epsilon", 0).set("use_global_stats", true);
    Value scale = op.takeOne("Scale");
    op.input(op.helper("full_like", Map.of(), scale, OldOp.literal(0)))
        .input(op.helper("full_like", Map.of(), scale, OldOp.literal(1)));
    // Here Paddle takes any other layout for channels last.
    op.input(scale)
        .input("Bias")
        .set("data_format", op.old().getString("data_layout", "").equals("NCHW") ? "NCHW" : "NHWC");
  }

  private static OldOp interpolation(OldOp op, String operator) {
    return layout(
        op.simple(operator).input("OutSize").input("SizeTensor").input("Scale"), "data_layout");
  }

  private static OldOp layout(OldOp op, String attribute) {
    boolean any = op.old().getString(attribute, "").equals("AnyLayout");
    return (any ? op.set(attribute, "NCHW") : op).rename(attribute, "data_format");
  }

  /** Paddle 3 has dropped these attributes, and computes as if they had their defaults. */
  private static OldOp fixed(OldOp op, String attribute, double value) {
    double found = op.old().getDouble(attribute, value);
    return found == value
        ? op
        : op.refuse(attribute + " is " + found + ", but only " + value + " can be run");
  }
}
