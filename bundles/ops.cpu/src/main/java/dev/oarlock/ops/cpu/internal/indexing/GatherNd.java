package dev.oarlock.ops.cpu.internal.indexing;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.cpu.internal.support.Moves;
import dev.oarlock.ops.cpu.shared.Checks;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Takes the slices whose leading coordinates are the rows of an index. */
@Operator(
    name = "gather_nd",
    inputs = {"x", "index"})
public final class GatherNd implements ShapeRule, Kernel {
  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = operands.type(0);
    TensorType index = Checks.whole(operands.type(1));
    if (index.dim(-1) > x.rank()) {
      throw new BadInputException("an index of " + index + " has more coordinates than " + x);
    }
    return List.of(
        x.withShape(
            IntStream.concat(
                    Arrays.stream(index.shape(), 0, index.rank() - 1),
                    Arrays.stream(x.shape(), index.dim(-1), x.rank()))
                .toArray()));
  }

  @Override
  public Step plan(Planning planning) {
    TensorType x = planning.type(0);
    int depth = planning.type(1).dim(-1);
    int inner = x.size(depth, x.rank());
    return call -> {
      Tensor index = call.input(1);
      Moves.gather(
          call,
          call.input(0),
          call.output(0),
          inner,
          run -> {
            int slice = 0;
            for (int axis = 0; axis < depth; axis++) {
              slice =
                  slice * x.dim(axis)
                      + Checks.position(index.getLong(run * depth + axis), x.dim(axis));
            }
            return slice * inner;
          });
    };
  }
}
