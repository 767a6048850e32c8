package dev.oarlock.ops.indexing;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.support.ScatterMode;
import java.util.List;

/** Adds to the slices whose leading coordinates are the rows of an index. */
@Operator(
    name = "scatter_nd_add",
    inputs = {"x", "index", "updates"})
public record ScatterNd() implements PlainOperator {
  @Override
  public List<TensorType> infer(Operands operands) {
    Checks.type(GatherNd.slices(operands.type(0), operands.type(1)), operands.type(2));
    return List.of(operands.type(0));
  }

  @Override
  public void compute(Call call) {
    TensorType x = call.input(0).type();
    Tensor index = call.input(1);
    Tensor updates = call.input(2);
    int inner = x.size(index.type().dim(-1), x.rank());
    Tensor out = ScatterMode.begin(call);
    for (int row = 0; row < updates.size() / inner; row++) {
      ScatterMode.ADD.apply(
          updates, row * inner, out, GatherNd.slice(x, index, row) * inner, inner);
    }
  }
}
