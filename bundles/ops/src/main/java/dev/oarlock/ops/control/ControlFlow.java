package dev.oarlock.ops.control;

import dev.oarlock.core.BadModelException;
import dev.oarlock.core.Datum;
import dev.oarlock.core.graph.Graph;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.op.Attribute.IfOperator;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.DynamicOperator;
import java.util.List;

/** {@code if} runs one of its two regions; {@code while} runs its one as long as that says so. */
@Operator(
    name = {"if", "while"},
    inputs = {"condition", "values?"},
    cpuOnly = true)
public record ControlFlow(@IfOperator("while") boolean loops, Node node)
    implements DynamicOperator {

  /** Refuses regions that do not fit the node. */
  public ControlFlow {
    int results = node.results().size();
    boolean fits =
        node.regions().size() == (loops ? 1 : 2) && (!loops || node.inputs(1).size() == results);
    for (Graph region : node.regions()) {
      fits &=
          region.inputs().size() == (loops ? results : 0)
              && region.outputs().size() == results + (loops ? 1 : 0);
    }
    if (!fits) {
      throw new BadModelException("its blocks do not take and yield its " + results + " results");
    }
  }

  @Override
  public void compute(Call call) {
    boolean holds = Scalars.of(call.input(0)) != 0;
    List<Datum> values = loops ? call.data(1) : call.runRegion(holds ? 0 : 1, List.of());
    while (loops && holds) {
      List<Datum> yielded = call.runRegion(0, values);
      holds = Scalars.of(yielded.getFirst()) != 0;
      values = yielded.subList(1, yielded.size());
    }
    for (int at = 0; at < values.size(); at++) {
      call.setOutput(at, values.get(at));
    }
  }
}
