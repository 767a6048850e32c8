package dev.oarlock.ops.cpu.internal.detection;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.graph.Attributes;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.cpu.shared.Checks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Suppression within each class. It gives a row of class, score and corners for each box that is
 * left. Scores are [pictures, classes, boxes], or [boxes, classes] where each class has a box of
 * its own.
 */
@Operator(
    name = "multiclass_nms3",
    inputs = {"bboxes", "scores", "rois_num?"},
    outputs = {"out", "index", "nms_rois_num"},
    cpuOnly = true)
public final class MulticlassNms implements ShapeRule, Kernel {
  private record Found(int label, float score, int box) {}

  private final float leastScore;
  private final int mostPerClass;
  private final int mostPerPicture;
  private final int background;
  private final boolean marksNothing;
  private final Suppression suppression;

  public MulticlassNms(Node node) {
    Attributes attributes = node.attributes();
    leastScore = (float) attributes.getDouble("score_threshold", 0);
    mostPerClass = attributes.getInt("nms_top_k", -1);
    mostPerPicture = attributes.getInt("keep_top_k", -1);
    background = attributes.getInt("background_label", 0);
    marksNothing = attributes.getBoolean("minus_one_if_empty", false);
    suppression =
        new Suppression(
            (float) attributes.getDouble("nms_threshold", 0.3),
            (float) attributes.getDouble("nms_eta", 1),
            attributes.getBoolean("normalized", true) ? 0 : 1);
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType scores = Checks.floating(operands.type(1));
    Checks.type(
        scores.withShape(
            scores.dim(0), (scores.rank() == 2 ? scores : Checks.rank(3, scores)).dim(-1), 4),
        operands.type(0));
    return KNOWN_AFTER_RUNNING;
  }

  @Override
  public Step plan(Planning planning) {
    return call -> {
      Tensor boxes = call.input(0);
      Tensor scores = call.input(1);
      List<Integer> starts =
          scores.type().rank() == 2
              ? Counts.starts(boxes, call.inputs(2))
              : IntStream.rangeClosed(0, scores.type().dim(0))
                  .mapToObj(picture -> picture * scores.type().dim(2))
                  .toList();
      List<List<Found>> pictures =
          IntStream.range(0, starts.size() - 1)
              .mapToObj(
                  picture ->
                      detect(boxes, scores, picture, starts.get(picture), starts.get(picture + 1)))
              .toList();
      List<Found> all = pictures.stream().flatMap(List::stream).toList();
      Tensor out = Tensor.zeros(boxes.type().withShape(all.size(), 6));
      for (int row = 0; row < all.size(); row++) {
        out.setDouble(6 * row, all.get(row).label);
        out.setDouble(6 * row + 1, all.get(row).score);
        Box.at(boxes, all.get(row).box).write(out, 6 * row + 2);
      }
      call.setOutput(0, all.isEmpty() && marksNothing ? Tensor.of(new float[] {-1}, 1, 1) : out);
      call.setOutput(1, Tensor.of(all.stream().mapToInt(Found::box).toArray(), all.size(), 1));
      call.setOutput(2, Counts.of(pictures));
    };
  }

  private List<Found> detect(Tensor boxes, Tensor scores, int picture, int first, int end) {
    boolean ownBoxes = scores.type().rank() == 2;
    int classes = scores.type().dim(1);
    List<Found> kept = new ArrayList<>();
    for (int label = 0; label < classes; label++) {
      List<Found> candidates = new ArrayList<>();
      for (int at = first; at < end && label != background; at++) {
        float score =
            (float)
                scores.getDouble(
                    ownBoxes
                        ? at * classes + label
                        : (picture * classes + label) * (end - first) + at - first);
        if (score > leastScore) {
          candidates.add(new Found(label, score, ownBoxes ? at * classes + label : at));
        }
      }
      kept.addAll(
          suppression.keep(best(candidates, mostPerClass), found -> Box.at(boxes, found.box)));
    }
    Comparator<Found> byLabel = Comparator.comparingInt(Found::label);
    return best(kept, mostPerPicture).stream()
        .sorted(ownBoxes ? byLabel.thenComparingInt(Found::box) : byLabel)
        .toList();
  }

  private static List<Found> best(List<Found> found, int most) {
    return found.stream()
        .sorted((a, b) -> Float.compare(b.score, a.score))
        .limit(most < 0 ? found.size() : most)
        .toList();
  }
}
