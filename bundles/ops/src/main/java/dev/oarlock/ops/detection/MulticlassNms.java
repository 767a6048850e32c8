package dev.oarlock.ops.detection;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Suppression within each class. It gives a row of class, score and corners for each box that is
 * left. Scores are [pictures, classes, boxes], or [boxes, classes] where each class has a box of
 * its own. In place of boxes there may be convex outlines of up to 16 corners.
 */
@Operator(
    name = "multiclass_nms3",
    inputs = {"bboxes", "scores", "rois_num?"},
    outputs = {"out", "index", "nms_rois_num"},
    cpuOnly = true)
public record MulticlassNms(
    NmsLimits limits,
    @Default("0.3") float nmsThreshold,
    @Default("1") float nmsEta,
    boolean minusOneIfEmpty)
    implements PlainOperator {
  private static final List<Integer> WIDTHS = List.of(4, 8, 16, 24, 32);

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType scores = Checks.floating(operands.type(1));
    int width = WIDTHS.contains(operands.type(0).dim(-1)) ? operands.type(0).dim(-1) : 4;
    Checks.type(
        scores.withShape(
            scores.dim(0), (scores.rank() == 2 ? scores : Checks.rank(3, scores)).dim(-1), width),
        operands.type(0));
    return KNOWN_AFTER_RUNNING;
  }

  @Override
  public void compute(Call call) {
    Tensor boxes = call.input(0);
    Tensor scores = call.input(1);
    List<Integer> starts =
        scores.type().rank() == 2
            ? Counts.starts(boxes, call.inputs(2))
            : IntStream.rangeClosed(0, scores.type().dim(0))
                .mapToObj(picture -> picture * scores.type().dim(2))
                .toList();
    List<List<Detection>> pictures =
        IntStream.range(0, starts.size() - 1)
            .mapToObj(
                picture -> detect(call, picture, starts.get(picture), starts.get(picture + 1)))
            .toList();
    Tensor out = Detection.publish(call, pictures);
    if (minusOneIfEmpty) {
      call.setOutput(
          0,
          out.size() == 0 ? Tensor.of(new float[] {-1}, 1, 1) : Counts.asSequences(out, pictures));
    }
  }

  private List<Detection> detect(Call call, int picture, int first, int end) {
    TensorType scores = call.input(1).type();
    List<Detection> kept =
        Detection.byClass(
            call,
            scores.dim(1),
            limits.backgroundLabel(),
            label -> suppress(call, picture, label, first, end));
    Comparator<Detection> byLabel = Comparator.comparingInt(Detection::label);
    // Paddle sorts a class's own boxes by their rows.
    return Detection.best(kept, limits.keepTopK()).stream()
        .sorted(scores.rank() == 2 ? byLabel.thenComparingInt(Detection::box) : byLabel)
        .toList();
  }

  private List<Detection> suppress(Call call, int picture, int label, int first, int end) {
    Tensor boxes = call.input(0);
    Tensor scores = call.input(1);
    boolean ownBoxes = scores.type().rank() == 2;
    int classes = scores.type().dim(1);
    List<Detection> candidates = new ArrayList<>();
    for (int at = first; at < end; at++) {
      float score =
          (float)
              scores.getDouble(
                  ownBoxes
                      ? at * classes + label
                      : (picture * classes + label) * (end - first) + at - first);
      if (score > limits.scoreThreshold()) {
        candidates.add(new Detection(label, score, ownBoxes ? at * classes + label : at));
      }
    }
    List<Detection> ranked = Detection.best(candidates, limits.nmsTopK());
    Suppression suppression = new Suppression(nmsThreshold, nmsEta, limits.extra());
    return boxes.type().dim(-1) == 4
        ? suppression.keep(call, ranked, found -> Box.at(boxes, found.box()))
        : suppression.keep(call, ranked, found -> Polygon.at(boxes, found.box()), Polygon::overlap);
  }
}
