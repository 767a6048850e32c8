package dev.oarlock.ops.tensor;

import dev.oarlock.core.TensorType;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.Joins;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.shared.Shapes;
import java.util.Collections;
import java.util.List;

/** Cuts a tensor into its slices along an axis, which they lose. */
@Operator(name = {"unstack", "unbind"})
public record Unstack(long axis, Node node) implements PlainOperator {

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = operands.type(0);
    int along = x.axis(axis);
    Checks.count("slices", node.results().size(), x.dim(along));
    return Collections.nCopies(node.results().size(), Shapes.without(x, at -> at == along));
  }

  @Override
  public void compute(Call call) {
    Joins.split(call, node.results().size(), axis);
  }
}
