package dev.oarlock.program.internal.translate;

import java.util.List;

/**
 * The slots of the operators that Paddle's optimiser writes. Until Paddle 2.5 it gave ordinary
 * operators more inputs and attributes, and those get the later names here.
 */
final class FusedRules {
  private FusedRules() {}

  static boolean apply(OldOp op) {
    switch (op.type()) {
      case "conv2d", "depthwise_conv2d", "conv3d", "conv2d_transpose" -> {
        return (op.has("Bias") || op.has("ResidualData")) && convolution(op);
      }
      case "fused_conv2d", "fused_conv3d", "conv2d_transpose_bias" -> convolution(op);
      case "conv2d_fusion", "fused_conv2d_add_act" ->
          withBias(op, "fused_conv2d_add_act").input("ResidualData");
      case "matmul", "matmul_v2" -> {
        return isFusedProduct(op) && product(op.rename("alpha", "matmul_alpha"));
      }
      case "fused_matmul" -> product(op);
      case "fc" -> op.slots("Input W Bias ResidualData", "Out");
      case "fusion_repeated_fc_relu" -> op.slots("X W Bias", "ReluOut Out");
      case "fusion_squared_mat_sub" -> op.slots("X Y", "SquaredX SquaredY SquaredXY Out");
      case "fused_elementwise_add",
          "fused_elementwise_sub",
          "fused_elementwise_mul",
          "fused_elementwise_div",
          "fused_elemwise_activation",
          "fused_elemwise_add_activation" ->
          op.slots("X Y", "Out IntermediateOut");
      case "fused_softplus", "fused_transpose", "self_dp_attention" -> op.simple(op.type());
      case "multihead_matmul" -> op.slots("Input W Bias BiasQK", "Out");
      case "skip_layernorm" -> op.slots("X Y Scale Bias", "Out");
      case "fused_fc_elementwise_layernorm" -> op.slots("X W Y Bias0 Scale Bias1", "Out");
      case "fused_embedding_eltwise_layernorm" -> op.slots("Ids Embs Bias Scale", "Out");
      default -> {
        return overSequences(op);
      }
    }
    return true;
  }

  private static boolean overSequences(OldOp op) {
    switch (op.type()) {
      case "fusion_gru" ->
          op.slots("X H0 WeightX WeightH Bias", "ReorderedH0 XX BatchedInput BatchedOut Hidden");
      case "multi_gru" -> op.slots("X WeightX WeightH Bias", "Hidden");
      case "attention_lstm" ->
          op.slots(
              "X C0 H0 AttentionWeight AttentionBias AttentionScalar AttentionScalarBias"
                  + " LSTMWeight LSTMBias",
              "Hidden Cell");
      case "fusion_lstm" -> op.slots("X WeightX WeightH Bias H0 C0", "Hidden Cell");
      case "fused_embedding_fc_lstm" ->
          op.slots("Ids Embeddings WeightH Bias H0 C0", "Hidden Cell");
      case "fusion_seqconv_eltadd_relu" ->
          op.slots("X Filter Bias", "Out")
              .rename("contextLength", "context_length")
              .rename("contextStart", "context_start")
              .rename("contextStride", "context_stride");
      case "fusion_seqexpand_concat_fc" -> op.slots("X FCWeight FCBias", "Out");
      case "fusion_seqpool_concat", "fusion_seqpool_cvm_concat" -> op.slots("X CVM", "Out");
      default -> {
        return false;
      }
    }
    return true;
  }

  private static boolean convolution(OldOp op) {
    if (op.type().contains("transpose")) {
      withBias(op, "conv2d_transpose_bias").integers("output_size");
    } else {
      withBias(op, op.type().contains("3d") ? "fused_conv3d" : "fused_conv2d")
          .input("ResidualData");
    }
    return true;
  }

  private static OldOp withBias(OldOp op, String operator) {
    return NetworkRules.convolution(op.as(operator)).input("Bias");
  }

  private static boolean isFusedProduct(OldOp op) {
    for (String side : List.of("X", "Y", "Out")) {
      if (!op.old().getNumbers("fused_reshape_" + side).isEmpty()) {
        return true;
      }
    }
    return op.has("ResidualData")
        || !op.old().getString("fuse_activation", "").isEmpty()
        || op.old().getDouble("fused_output_scale", 1) != 1
        || op.old().getString("mkldnn_data_type", "").equals("int8");
  }

  private static boolean product(OldOp op) {
    op.as("fused_matmul").slots("X Y ResidualData", "Out");
    return true;
  }
}
