package dev.oarlock.ops.detection;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.support.Copies;
import java.util.List;
import java.util.stream.IntStream;

/** Sends each box to the level of a feature pyramid that suits its size. */
@Operator(
    name = "distribute_fpn_proposals",
    inputs = {"fpn_rois", "rois_num?"},
    outputs = {"multi_fpn_rois", "multi_level_rois_num", "restore_index"},
    cpuOnly = true)
public record DistributeProposals(
    Node node,
    @Default("4") int referLevel,
    @Default("2") int minLevel,
    @Default("224") double referScale,
    @Default("true") boolean pixelOffset)
    implements PlainOperator {

  @Override
  public List<TensorType> infer(Operands operands) {
    Box.rows(operands.type(0));
    return KNOWN_AFTER_RUNNING;
  }

  private int level(Box box, int levels) {
    double octaves =
        Math.log(Math.sqrt(box.area(pixelOffset ? 1 : 0)) / referScale + 1e-6) / Math.log(2);
    return Math.clamp((long) Math.floor(octaves + (referLevel - minLevel)), 0, levels - 1);
  }

  @Override
  public void compute(Call call) {
    int levels = node.outputs().get(0).size();
    int countOutputs = node.outputs().get(1).size();
    Tensor boxes = call.input(0);
    List<Integer> starts = Counts.starts(boxes, call.inputs(1));
    int[] places = new int[boxes.type().dim(0)];
    int placed = 0;
    for (int level = 0; level < levels; level++) {
      int wanted = level;
      List<List<Integer>> pictures =
          IntStream.range(1, starts.size())
              .mapToObj(
                  end ->
                      IntStream.range(starts.get(end - 1), starts.get(end))
                          .filter(row -> level(Box.at(boxes, row), levels) == wanted)
                          .boxed()
                          .toList())
              .toList();
      List<Integer> rows = pictures.stream().flatMap(List::stream).toList();
      Tensor chosen = Tensor.zeros(boxes.type().withShape(rows.size(), 4));
      for (int at = 0; at < rows.size(); at++) {
        Copies.copy(boxes, 4 * rows.get(at), chosen, 4 * at, 4);
        places[rows.get(at)] = placed++;
      }
      call.setOutput(
          level, boxes.type().lod().isEmpty() ? chosen : Counts.asSequences(chosen, pictures));
      if (level < countOutputs) {
        call.setOutput(levels + level, Counts.of(pictures));
      }
    }
    call.setOutput(levels + countOutputs, Tensor.of(places, places.length, 1));
  }
}
