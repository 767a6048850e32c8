package dev.oarlock.ops.math;

import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Attribute.IfOperator;
import dev.oarlock.core.op.Attribute.Named;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.shared.Shapes;
import dev.oarlock.ops.shared.StridedView;
import dev.oarlock.ops.support.Diagonals;
import dev.oarlock.ops.support.Offsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Sums of some elements: along a diagonal, or over the axes that another tensor lacks. */
@Operator(
    name = {"trace", "reduce_as"},
    inputs = {"x", "target?"})
public record SelectedSum(
    @IfOperator("trace") boolean isTrace,
    int offset,
    @Named("axis1") int rowAxis,
    @Named("axis2") @Default("1") int columnAxis)
    implements PlainOperator {
  private StridedView diagonals(TensorType x) {
    return Diagonals.view(x, offset, rowAxis, columnAxis);
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = operands.type(0);
    if (isTrace) {
      return List.of(x.withShape(Arrays.copyOf(diagonals(x).shape(), x.rank() - 2)));
    }
    Checks.broadcastsTo(x, operands.type(1));
    boolean widens = x.dataType() == DataType.BOOL || x.dataType() == DataType.INT32;
    return List.of(operands.type(1).withDataType(widens ? DataType.INT64 : x.dataType()));
  }

  @Override
  public void compute(Call call) {
    TensorType x = call.input(0).type();
    TensorType out = call.output(0).type();
    StridedView terms =
        isTrace ? diagonals(x) : new StridedView(0, x.shape(), Shapes.strides(x.shape()));
    TensorType all = x.withShape(terms.shape());
    IntUnaryOperator source = Offsets.strided(terms.shape(), terms.strides());
    IntUnaryOperator target = Offsets.broadcast(all, isTrace ? Shapes.inserted(out, -1, 1) : out);
    Tensor in = call.input(0);
    double[] reals = new double[out.size()];
    long[] wholes = new long[out.size()];
    for (int at = 0; at < all.size(); at++) {
      int index = terms.offset() + source.applyAsInt(at);
      reals[target.applyAsInt(at)] += in.getDouble(index);
      wholes[target.applyAsInt(at)] += in.getLong(index);
    }
    for (int at = 0; at < reals.length; at++) {
      if (out.dataType().isFloating()) {
        call.output(0).setDouble(at, reals[at]);
      } else {
        call.output(0).setLong(at, wholes[at]);
      }
    }
  }
}
