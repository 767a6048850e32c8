package dev.oarlock.ops.nn;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import java.util.Arrays;
import java.util.List;

/** The grid of points that an affine map takes an image's or a volume's pixels to. */
@Operator(
    name = "affine_grid",
    inputs = {"theta", "output_shape"})
public record AffineGrid(@Default("true") boolean alignCorners) implements PlainOperator {

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType theta = Checks.floating(Checks.rank(3, operands.type(0)));
    long[] given = operands.longs(1);
    int sides = theta.dim(1) == 3 ? 3 : 2;
    Checks.type(theta.withShape(theta.dim(0), sides, sides + 1), theta);
    Checks.count("sizes", sides + 2, given.length);
    return List.of(theta.withShape(grid(theta.dim(0), given)));
  }

  private static long[] grid(int count, long[] image) {
    long[] shape = Arrays.copyOfRange(image, 1, image.length + 1);
    shape[0] = count;
    shape[shape.length - 1] = image.length - 2L;
    return shape;
  }

  private double coordinate(int position, int size) {
    return !alignCorners
        ? (2.0 * position + 1) / size - 1
        : size == 1 ? -1 : 2.0 * position / (size - 1) - 1;
  }

  @Override
  public void compute(Call call) {
    TensorType grid = call.output(0).type();
    int sides = grid.dim(-1);
    Tensor theta = call.input(0);
    for (int at = 0; at < grid.size(); at++) {
      int row = (at / grid.size(1, grid.rank()) * sides + at % sides) * (sides + 1);
      double sum = theta.getDouble(row + sides);
      for (int side = 0, rest = at / sides; side < sides; side++) {
        int size = grid.dim(sides - side);
        sum += theta.getDouble(row + side) * coordinate(rest % size, size);
        rest /= size;
      }
      call.output(0).setDouble(at, sum);
    }
  }
}
