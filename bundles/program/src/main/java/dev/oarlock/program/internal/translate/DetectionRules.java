package dev.oarlock.program.internal.translate;

/** Anchors, proposals and suppression. */
final class DetectionRules {
  private DetectionRules() {}

  static boolean apply(OldOp op) {
    switch (op.type()) {
      case "multiclass_nms" -> suppression(op).set("minus_one_if_empty", true);
      case "multiclass_nms2", "multiclass_nms3" -> suppression(op);
      case "prior_box" -> op.slots("Input Image", "Boxes Variances");
      case "box_coder" -> op.slots("PriorBox PriorBoxVar TargetBox", "OutputBox");
      case "yolo_box" -> op.slots("X ImgSize", "Boxes Scores");
      case "roi_align" -> op.simple("roi_align").input("ROIs").input("RoisNum");
      case "distribute_fpn_proposals" ->
          op.slots("FpnRois RoisNum", "MultiFpnRois MultiLevelRoIsNum RestoreIndex");
      case "generate_proposals_v2" -> proposals(op);
      case "generate_proposals" -> proposals(op).set("with_scale", true);
      case "roi_pool", "psroi_pool" -> op.simple(op.type()).input("ROIs").input("RoisNum");
      case "nms" -> op.slots("Boxes", "KeepBoxesIdxs").rename("iou_threshold", "threshold");
      case "bipartite_match" -> op.slots("DistMat", "ColToRowMatchIndices ColToRowMatchDist");
      case "box_clip" -> op.slots("Input ImInfo", "Output");
      case "collect_fpn_proposals" ->
          op.slots("MultiLevelRois MultiLevelScores MultiLevelRoIsNum", "FpnRois RoisNum")
              .rename("post_nms_topN", "post_nms_topn");
      default -> {
        return false;
      }
    }
    return true;
  }

  private static OldOp suppression(OldOp op) {
    return op.as("multiclass_nms3").slots("BBoxes Scores RoisNum", "Out Index NmsRoisNum");
  }

  private static OldOp proposals(OldOp op) {
    String sizes = op.has("ImInfo") ? "ImInfo" : "ImShape";
    return op.as("generate_proposals")
        .slots(
            "Scores BboxDeltas " + sizes + " Anchors Variances", "RpnRois RpnRoiProbs RpnRoisNum")
        .rename("pre_nms_topN", "pre_nms_top_n")
        .rename("post_nms_topN", "post_nms_top_n");
  }
}
