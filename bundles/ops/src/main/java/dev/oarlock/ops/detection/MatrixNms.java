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
import java.util.List;

/** Lowers each box's score by how much it overlaps better ones of its class, and keeps the best. */
@Operator(
    name = "matrix_nms",
    inputs = {"bboxes", "scores"},
    outputs = {"out", "index", "roisnum"},
    cpuOnly = true)
public record MatrixNms(
    NmsLimits limits, float postThreshold, boolean useGaussian, @Default("2") double gaussianSigma)
    implements PlainOperator {

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType scores = Checks.floating(Checks.rank(3, operands.type(1)));
    Checks.type(scores.withShape(scores.dim(0), scores.dim(2), 4), operands.type(0));
    return KNOWN_AFTER_RUNNING;
  }

  @Override
  public void compute(Call call) {
    TensorType type = call.input(1).type();
    List<List<Detection>> pictures = new ArrayList<>();
    for (int picture = 0; picture < type.dim(0); picture++) {
      int current = picture;
      List<Detection> all =
          Detection.byClass(
              call, type.dim(1), limits.backgroundLabel(), label -> decay(call, current, label));
      pictures.add(Detection.best(all, limits.keepTopK()));
    }
    Detection.publish(call, pictures);
  }

  private List<Detection> decay(Call call, int picture, int label) {
    Tensor scores = call.input(1);
    int count = scores.type().dim(2);
    List<Detection> candidates = new ArrayList<>();
    for (int at = 0, start = (picture * scores.type().dim(1) + label) * count; at < count; at++) {
      if (scores.getDouble(start + at) > limits.scoreThreshold()) {
        candidates.add(
            new Detection(label, (float) scores.getDouble(start + at), picture * count + at));
      }
    }
    List<Detection> ranked = Detection.best(candidates, limits.nmsTopK());
    Box[] boxes =
        ranked.stream().map(found -> Box.at(call.input(0), found.box())).toArray(Box[]::new);
    // How much each box is itself overlapped, which excuses those that it overlaps.
    float[] covered = new float[boxes.length];
    List<Detection> kept = new ArrayList<>();
    for (int at = 0; at < boxes.length; at++) {
      call.checkCancelled();
      double least = useGaussian ? 0 : 1;
      for (int better = 0; better < at; better++) {
        float overlap = boxes[at].overlap(boxes[better], limits.extra());
        float excuse = covered[better];
        double factor =
            useGaussian
                ? (excuse * excuse - overlap * overlap) * gaussianSigma
                : (1.0 - overlap) / (1.0 - excuse);
        least = factor < least ? factor : least;
        covered[at] = Math.max(covered[at], overlap);
      }
      float score = (float) (useGaussian ? Math.exp(least) : least) * ranked.get(at).score();
      if (score > postThreshold) {
        kept.add(new Detection(label, score, ranked.get(at).box()));
      }
    }
    return kept;
  }
}
