package dev.oarlock.ops.random;

import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Attribute.Named;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.DynamicOperator;
import dev.oarlock.ops.support.CancellationPoll;
import java.util.SplittableRandom;

/** The numbers from 0 in a random order. */
@Operator(
    name = "randperm",
    inputs = {},
    cpuOnly = true)
public record Permutation(@Named("n") int count, @Default("int64") DataType dtype, long seed)
    implements DynamicOperator {

  @Override
  public void compute(Call call) {
    Tensor out = Tensor.zeros(TensorType.of(dtype, count));
    int[] order = of(call, count, seed);
    for (int at = 0; at < count; at++) {
      out.setLong(at, order[at]);
    }
    call.setOutput(0, out);
  }

  static int[] of(Call call, int count, long seed) {
    SplittableRandom random = seed == 0 ? new SplittableRandom() : new SplittableRandom(seed);
    CancellationPoll poll = new CancellationPoll(call);
    int[] order = new int[count];
    for (int at = 0; at < count; at++) {
      int other = random.nextInt(at + 1);
      order[at] = order[other];
      order[other] = at;
      poll.add(1);
    }
    return order;
  }
}
