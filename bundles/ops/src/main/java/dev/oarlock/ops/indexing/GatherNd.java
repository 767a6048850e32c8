package dev.oarlock.ops.indexing;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.support.Copies;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Takes the slices whose leading coordinates are the rows of an index. */
@Operator(
    name = "gather_nd",
    inputs = {"x", "index"})
public record GatherNd() implements PlainOperator {
  /** The type of all the slices that an index names. */
  static TensorType slices(TensorType x, TensorType index) {
    if (Checks.whole(index).dim(-1) > x.rank()) {
      throw new BadInputException("an index of " + index + " has more coordinates than " + x);
    }
    return x.withShape(
        IntStream.concat(
                Arrays.stream(index.shape(), 0, index.rank() - 1),
                Arrays.stream(x.shape(), index.dim(-1), x.rank()))
            .toArray());
  }

  /** The number of the slice that a row of the index names. */
  static int slice(TensorType x, Tensor index, int row) {
    int depth = index.type().dim(-1);
    int slice = 0;
    for (int axis = 0; axis < depth; axis++) {
      slice = slice * x.dim(axis) + Checks.position(index.getLong(row * depth + axis), x.dim(axis));
    }
    return slice;
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    return List.of(slices(operands.type(0), operands.type(1)));
  }

  @Override
  public void compute(Call call) {
    TensorType x = call.input(0).type();
    Tensor index = call.input(1);
    int inner = x.size(index.type().dim(-1), x.rank());
    Copies.gather(call, call.input(0), call.output(0), inner, row -> slice(x, index, row) * inner);
  }
}
