package dev.oarlock.ops.sequence;

import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import java.util.List;

/** Follows each beam of a search back through its parents. Both are [time, batch, beam]. */
@Operator(
    name = "gather_tree",
    inputs = {"ids", "parents"})
public record GatherTree() implements PlainOperator {
  @Override
  public List<TensorType> infer(Operands operands) {
    return List.of(Checks.type(operands.type(1), Checks.whole(Checks.rank(3, operands.type(0)))));
  }

  @Override
  public void compute(Call call) {
    TensorType type = call.input(0).type();
    int beams = type.dim(2);
    for (int line = 0; line < type.size(1, 3); line++) {
      long beam = line % beams;
      for (int time = type.dim(0) - 1; time >= 0; time--) {
        int target = time * type.size(1, 3) + line;
        int source = target - line % beams + Checks.index(beam, beams);
        call.output(0).setLong(target, call.input(0).getLong(source));
        beam = call.input(1).getLong(source);
      }
    }
  }
}
