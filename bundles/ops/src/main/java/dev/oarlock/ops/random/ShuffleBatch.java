package dev.oarlock.ops.random;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.DynamicOperator;
import dev.oarlock.ops.shared.Shapes;
import dev.oarlock.ops.support.Copies;

/** The rows in a random order, and where each has gone. */
@Operator(
    name = "shuffle_batch",
    inputs = {"x", "seed?"},
    outputs = {"out", "shuffle_idx"},
    cpuOnly = true)
public record ShuffleBatch(long startupSeed) implements DynamicOperator {

  @Override
  public void compute(Call call) {
    Tensor x = call.input(0);
    int width = x.type().dim(-1);
    int[] order = Permutation.of(call, x.type().size(0, x.type().rank() - 1), startupSeed);
    Tensor out = Tensor.zeros(x.type());
    for (int row = 0; row < order.length; row++) {
      Copies.copy(x, row * width, out, order[row] * width, width);
    }
    call.setOutput(0, out);
    call.setOutput(1, Tensor.of(Shapes.widen(order), order.length));
  }
}
