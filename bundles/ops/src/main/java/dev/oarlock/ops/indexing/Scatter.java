package dev.oarlock.ops.indexing;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Attribute.IfOperator;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.shared.Shapes;
import dev.oarlock.ops.support.ScatterMode;
import java.util.Arrays;
import java.util.List;

/** Replaces whole slices along one axis, or adds to them, by a list of positions. */
@Operator(
    name = {"scatter", "index_add"},
    inputs = {"x", "index", "updates"})
public record Scatter(
    @IfOperator("index_add") boolean adds, long axis, @Default("true") boolean overwrite)
    implements PlainOperator {

  @Override
  public List<TensorType> infer(Operands operands) {
    return List.of(operands.type(0));
  }

  @Override
  public void compute(Call call) {
    TensorType x = call.input(0).type();
    int along = x.axis(axis);
    int count = Checks.whole(call.input(1).type()).size();
    TensorType slices = call.input(2).type();
    TensorType updates = slices.rank() < x.rank() ? Shapes.inserted(slices, along, 1) : slices;
    int given = updates.dim(along);
    if (count > 0) {
      Checks.type(Shapes.resized(x, along, Math.max(count, given)), updates);
    }
    int size = x.dim(along);
    int inner = x.size(along + 1, x.rank());
    long width = x.dataType().byteSize();
    // A scatter that does not overwrite sums its updates, but drops what was there.
    boolean clears = !adds && !overwrite;
    ScatterMode update = adds || clears ? ScatterMode.ADD : ScatterMode.ASSIGN;
    Tensor out = ScatterMode.begin(call);
    int[] positions =
        Arrays.stream(call.input(1).toLongArray())
            .mapToInt(at -> Checks.position(at, size))
            .toArray();
    for (int outer = 0; outer < x.size(0, along); outer++) {
      for (int at = 0; at < count && clears; at++) {
        out.memory()
            .asSlice(width * (outer * size + positions[at]) * inner, width * inner)
            .fill((byte) 0);
      }
      for (int at = 0; at < count; at++) {
        update.apply(
            call.input(2),
            (outer * given + at) * inner,
            out,
            (outer * size + positions[at]) * inner,
            inner);
      }
    }
  }
}
