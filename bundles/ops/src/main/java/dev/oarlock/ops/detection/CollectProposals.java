package dev.oarlock.ops.detection;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Positive;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import java.util.ArrayList;
import java.util.List;

/** The best proposals of all levels of a feature pyramid, picture by picture. */
@Operator(
    name = "collect_fpn_proposals",
    inputs = {"multi_level_rois", "multi_level_scores", "multi_level_rois_num?"},
    outputs = {"fpn_rois", "rois_num"},
    cpuOnly = true)
public record CollectProposals(@Positive int postNmsTopn) implements PlainOperator {
  private record Proposal(int picture, double score, Box box) {}

  @Override
  public List<TensorType> infer(Operands operands) {
    int levels = operands.types(0).size();
    Checks.count("levels", levels, operands.types(1).size());
    Checks.count("levels", operands.has(2) ? levels : 0, operands.types(2).size());
    for (int level = 0; level < levels; level++) {
      Checks.count(
          "scores", Box.rows(operands.types(0).get(level)), operands.types(1).get(level).size());
    }
    return KNOWN_AFTER_RUNNING;
  }

  @Override
  public void compute(Call call) {
    boolean counted = !call.inputs(2).isEmpty();
    List<Proposal> all = new ArrayList<>();
    List<List<Box>> pictures = new ArrayList<>();
    for (int level = 0; level < call.inputs(0).size(); level++) {
      Tensor boxes = call.inputs(0).get(level);
      Tensor scores = call.inputs(1).get(level);
      List<Integer> starts =
          Counts.starts(boxes, counted ? List.of(call.inputs(2).get(level)) : List.of());
      for (int picture = 0; picture < starts.size() - 1; picture++) {
        if (picture == pictures.size()) {
          pictures.add(new ArrayList<>());
        }
        for (int row = starts.get(picture); row < starts.get(picture + 1); row++) {
          all.add(new Proposal(picture, scores.getDouble(row), Box.at(boxes, row)));
        }
      }
    }
    all.sort((a, b) -> Double.compare(b.score, a.score));
    all.stream()
        .limit(postNmsTopn)
        .forEach(proposal -> pictures.get(proposal.picture).add(proposal.box));
    List<Box> kept = pictures.stream().flatMap(List::stream).toList();
    Tensor out = Tensor.zeros(call.inputs(0).getFirst().type().withShape(kept.size(), 4));
    for (int row = 0; row < kept.size(); row++) {
      kept.get(row).write(out, 4 * row);
    }
    call.setOutput(0, counted ? out : Counts.asSequences(out, pictures));
    call.setOutput(1, Counts.of(pictures));
  }
}
