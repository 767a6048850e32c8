package dev.oarlock.ops.tensor;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.shared.Shapes;
import dev.oarlock.ops.shared.Strided;
import dev.oarlock.ops.shared.StridedView;
import dev.oarlock.ops.spi.Primitives;
import java.util.Arrays;
import java.util.List;

/** Permutes the axes. */
@Operator(name = "transpose")
public record Transpose(long[] perm) implements Strided {

  private int[] permuted(TensorType x, int[] values) {
    int[] result = new int[perm.length];
    Arrays.setAll(result, axis -> values[x.axis(perm[axis])]);
    return result;
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = operands.type(0);
    if (perm.length != x.rank() || Shapes.axes(x, perm).cardinality() != x.rank()) {
      throw new BadInputException(Arrays.toString(perm) + " is no order of the axes of " + x);
    }
    return List.of(x.withShape(permuted(x, x.shape())));
  }

  @Override
  public Step plan(Planning planning) {
    return Primitives.of(planning).copy(planning, view(planning));
  }

  @Override
  public StridedView view(Operands operands) {
    TensorType x = operands.type(0);
    return new StridedView(0, permuted(x, x.shape()), permuted(x, Shapes.strides(x.shape())));
  }
}
