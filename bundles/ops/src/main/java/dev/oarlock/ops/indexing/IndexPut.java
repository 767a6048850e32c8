package dev.oarlock.ops.indexing;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.shared.Shapes;
import dev.oarlock.ops.shared.Walk;
import dev.oarlock.ops.support.ScatterMode;
import dev.oarlock.ops.tensor.Nonzero;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** {@code x[i, j] = values}, where the indices are tensors of positions, or masks. */
@Operator(
    name = "index_put",
    inputs = {"x", "indices", "value"})
public record IndexPut(boolean accumulate) implements PlainOperator {

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = operands.type(0);
    Checks.of(x.dataType(), operands.type(2));
    int axes = 0;
    for (TensorType index : operands.types(1)) {
      axes += Checks.whole(index).dataType() == DataType.BOOL ? index.rank() : 1;
    }
    if (axes > x.rank()) {
      throw new BadInputException(x + " has too few axes for the indices " + operands.types(1));
    }
    return List.of(x);
  }

  @Override
  public void compute(Call call) {
    TensorType x = call.input(0).type();
    ScatterMode update = accumulate ? ScatterMode.ADD : ScatterMode.ASSIGN;
    Tensor out = ScatterMode.begin(call);
    List<Tensor> coordinates = call.inputs(1).stream().flatMap(IndexPut::coordinates).toList();
    int[] points = coordinates.stream().map(Tensor::shape).reduce(new int[0], Shapes::broadcast);
    TensorType chosen =
        x.withShape(
            IntStream.concat(
                    Arrays.stream(points), Arrays.stream(x.shape(), coordinates.size(), x.rank()))
                .toArray());
    if (chosen.size() == 0) {
      return;
    }
    Tensor values = call.input(2);
    Checks.broadcastsTo(chosen, values.type());
    int[] slices = slices(x, x.withShape(points), coordinates);
    int inner = chosen.size() / slices.length;
    Walk walk = Walk.broadcasting(chosen, values.type());
    walk.serial(
        (first, sources, length) -> {
          for (int at = 0; at < length; at++) {
            int target = slices[(first + at) / inner] * inner + (first + at) % inner;
            update.apply(values, sources[0] + at * walk.step(0), out, target, 1);
          }
        });
  }

  /** A mask stands for the coordinates of its true elements, one tensor for each axis. */
  private static Stream<Tensor> coordinates(Tensor index) {
    if (index.dataType() != DataType.BOOL) {
      return Stream.of(index);
    }
    TensorType mask = index.type();
    int[] chosen = Nonzero.positions(index);
    return IntStream.range(0, mask.rank())
        .mapToObj(
            axis ->
                Arrays.stream(chosen)
                    .map(at -> at / mask.size(axis + 1, mask.rank()) % mask.dim(axis)))
        .map(positions -> Tensor.of(positions.toArray(), chosen.length));
  }

  private static int[] slices(TensorType x, TensorType points, List<Tensor> coordinates) {
    int[] slices = new int[points.size()];
    for (int axis = 0; axis < coordinates.size(); axis++) {
      Tensor index = coordinates.get(axis);
      int size = x.dim(axis);
      Walk walk = Walk.broadcasting(points, index.type());
      walk.serial(
          (first, sources, length) -> {
            for (int at = 0; at < length; at++) {
              slices[first + at] =
                  slices[first + at] * size
                      + Checks.position(index.getLong(sources[0] + at * walk.step(0)), size);
            }
          });
    }
    return slices;
  }
}
