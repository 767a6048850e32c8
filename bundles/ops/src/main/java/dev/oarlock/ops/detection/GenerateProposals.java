package dev.oarlock.ops.detection;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.shared.Shapes;
import dev.oarlock.ops.support.TopK;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A region proposal network's last step: the best anchors, shifted, clipped and thinned out. */
@Operator(
    name = "generate_proposals",
    inputs = {"scores", "bbox_deltas", "im_shape", "anchors", "variances"},
    outputs = {"rpn_rois", "rpn_roi_probs", "rpn_rois_num"},
    cpuOnly = true)
public record GenerateProposals(
    boolean withScale,
    @Default("6000") int preNmsTopN,
    @Default("1000") int postNmsTopN,
    @Default("0.1") float minSize,
    @Default("true") boolean pixelOffset,
    @Default("0.5") float nmsThresh,
    @Default("1") float eta)
    implements PlainOperator {
  private static final double MOST_GROWTH = Math.log(1000.0 / 16);

  private record Proposal(Box box, float score) {}

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType scores = Checks.floating(Checks.rank(4, operands.type(0)));
    TensorType shifts =
        Checks.type(Shapes.resized(scores, 1, 4L * scores.dim(1)), operands.type(1));
    Checks.count("sizes", (withScale ? 3 : 2) * scores.dim(0), operands.type(2).size());
    Checks.channels(shifts.size(1, 4), operands.type(3).size());
    Checks.channels(shifts.size(1, 4), operands.type(4).size());
    return KNOWN_AFTER_RUNNING;
  }

  @Override
  public void compute(Call call) {
    TensorType type = call.input(0).type();
    List<List<Proposal>> pictures =
        IntStream.range(0, type.dim(0)).mapToObj(picture -> propose(call, picture)).toList();
    List<Proposal> all = pictures.stream().flatMap(List::stream).toList();
    Tensor boxes = Tensor.zeros(type.withShape(all.size(), 4));
    Tensor scores = Tensor.zeros(type.withShape(all.size(), 1));
    for (int row = 0; row < all.size(); row++) {
      all.get(row).box.write(boxes, 4 * row);
      scores.setDouble(row, all.get(row).score);
    }
    call.setOutput(0, withScale ? Counts.asSequences(boxes, pictures) : boxes);
    call.setOutput(1, scores);
    call.setOutput(2, Counts.of(pictures));
  }

  private List<Proposal> propose(Call call, int picture) {
    int kinds = call.input(0).type().dim(1);
    int cells = call.input(0).type().size(2, 4);
    int extra = pixelOffset ? 1 : 0;
    // Paddle 1 gives each picture's scale after its size, and the least side is unscaled.
    int info = (withScale ? 3 : 2) * picture;
    float height = (float) call.input(2).getDouble(info);
    float width = (float) call.input(2).getDouble(info + 1);
    float scale = withScale ? (float) call.input(2).getDouble(info + 2) : 1;
    // Anchors are numbered by cell and then kind; the maps are the other way round.
    float[] scores = new float[kinds * cells];
    for (int anchor = 0; anchor < scores.length; anchor++) {
      scores[anchor] =
          (float)
              call.input(0).getDouble((picture * kinds + anchor % kinds) * cells + anchor / kinds);
    }
    List<Proposal> proposals = new ArrayList<>();
    for (int anchor : TopK.highest(preNmsTopN > 0 ? preNmsTopN : -1, scores)) {
      double[] shift =
          IntStream.range(0, 4)
              .mapToDouble(
                  side ->
                      call.input(4).getDouble(4 * anchor + side)
                          * call.input(1)
                              .getDouble(
                                  (4 * (picture * kinds + anchor % kinds) + side) * cells
                                      + anchor / kinds))
              .toArray();
      Box box =
          Box.at(call.input(3), anchor)
              .shifted(
                  shift[0],
                  shift[1],
                  Math.min(shift[2], MOST_GROWTH),
                  Math.min(shift[3], MOST_GROWTH),
                  extra)
              .clipped(width - extra, height - extra);
      if (Math.min(box.width(0), box.height(0)) / scale + extra >= Math.max(1, minSize)) {
        proposals.add(new Proposal(box, scores[anchor]));
      }
    }
    if (proposals.isEmpty()) {
      return List.of(new Proposal(new Box(0, 0, 0, 0), 0));
    }
    return nmsThresh <= 0
        ? proposals
        : new Suppression(nmsThresh, eta, extra)
            .keep(call, proposals, Proposal::box).stream()
                .limit(postNmsTopN > 0 ? postNmsTopN : proposals.size())
                .toList();
  }
}
