package dev.oarlock.program.internal.translate;

import dev.oarlock.core.DataType;
import dev.oarlock.core.graph.Value;
import java.util.List;
import java.util.Map;

/** Recurrent layers, decoding, and LoD sequences. */
final class SequenceRules {
  private SequenceRules() {}

  static boolean apply(OldOp op) {
    switch (op.type()) {
      case "rnn" -> op.slots("Input PreState WeightList SequenceLength", "Out DropoutState State");
      case "gru" -> op.slots("Input H0 Weight Bias", "Hidden");
      case "viterbi_decode" -> op.slots("Input Transition Length", "Scores Path");
      case "crf_decoding" -> op.slots("Emission Transition Length", "Scores ViterbiPath");
      case "ctc_align" -> op.slots("Input InputLength", "Output OutputLength");
      case "sequence_conv" ->
          op.simple("sequence_conv")
              .input("PaddingData")
              .input("Filter")
              .rename("contextLength", "context_length")
              .rename("contextStart", "context_start")
              .rename("contextStride", "context_stride")
              .rename("paddingTrainable", "padding_trainable");
      case "sequence_reverse" -> op.simple("sequence_reverse");
      case "sequence_unpad" -> op.simple("sequence_unpad").input("Length");
      case "sequence_pad" -> op.simple("sequence_pad").input("PadValue").output("Length");
      case "sequence_mask" ->
          op.simple("sequence_mask")
              .number("maxlen", -1, "MaxLenTensor")
              .dataType("out_dtype", DataType.INT64, "out_dtype");
      case "gru_unit" -> op.slots("Input HiddenPrev Weight Bias", "Gate ResetHiddenPrev Hidden");
      case "beam_search_decode" -> op.slots("Ids Scores", "SentenceIds SentenceScores");
      case "im2sequence" -> patchesAsSequences(op);
      default -> {
        return false;
      }
    }
    return true;
  }

  private static void patchesAsSequences(OldOp op) {
    Map<String, Object> window =
        Map.of(
            "kernel_sizes", op.old().getNumbers("kernels"),
            "strides", op.old().getNumbers("strides"),
            "paddings", op.old().getNumbers("paddings"));
    Value columns = op.helper("unfold", window, op.takeOne("X"));
    op.as("sequence_unpad")
        .input(op.helper("transpose", Map.of("perm", List.of(0, 2, 1)), columns))
        .output("Out");
  }
}
