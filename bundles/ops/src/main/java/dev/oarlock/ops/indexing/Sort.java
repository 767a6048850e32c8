package dev.oarlock.ops.indexing;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Attribute.IfOperator;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Lines;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.shared.Shapes;
import dev.oarlock.ops.support.Copies;
import dev.oarlock.ops.support.Each;
import dev.oarlock.ops.support.Order;
import dev.oarlock.ops.support.TopK;
import java.util.List;

/** The first elements along an axis in sorted order, or all of them, with their positions. */
@Operator(
    name = {"topk", "argsort"},
    inputs = {"x", "k?"},
    outputs = {"out", "indices"})
public record Sort(
    @IfOperator("topk") boolean isTopK,
    @Default("-1") long axis,
    @Default("true") boolean largest,
    boolean descending)
    implements PlainOperator {

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = operands.type(0);
    int length = Lines.of(x, axis).length();
    long count = operands.has(1) ? operands.scalar(1).getLong(0) : length;
    if (count > length) {
      throw new BadInputException(x + " has fewer than " + count + " elements along axis " + axis);
    }
    TensorType out = x.rank() == 0 ? x : Shapes.resized(x, x.axis(axis), count);
    return List.of(out, out.withDataType(DataType.INT64));
  }

  @Override
  public void compute(Call call) {
    Lines lines = Lines.of(call.input(0).type(), axis);
    Lines kept = Lines.of(call.output(0).type(), axis);
    Each.index(
        call,
        lines.count(),
        8L * lines.length(),
        line -> sort(call, lines, lines.start(line), kept.length(), kept.start(line)));
  }

  private void sort(Call call, Lines lines, int start, int count, int target) {
    Tensor x = call.input(0);
    int step = lines.step();
    int sign = (isTopK ? largest : descending) ? -1 : 1;
    int[] best =
        TopK.first(
            count,
            lines.length(),
            (a, b) -> sign * Order.compare(x, start + a * step, x, start + b * step));
    for (int at = 0; at < count; at++) {
      Copies.copy(x, start + best[at] * step, call.output(0), target + at * step, 1);
      call.output(1).setLong(target + at * step, best[at]);
    }
  }
}
