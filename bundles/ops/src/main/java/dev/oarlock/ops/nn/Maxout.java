package dev.oarlock.ops.nn;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Attribute.Named;
import dev.oarlock.core.op.Attribute.Positive;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.Lines;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.shared.Shapes;
import java.util.List;

/** The largest of each few neighbouring channels. */
@Operator(name = "maxout")
public record Maxout(@Positive @Named("groups") int members, @Default("1") long axis)
    implements PlainOperator {

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = Checks.floating(operands.type(0));
    return List.of(Shapes.resized(x, x.axis(axis), Checks.quotient(x.dim(x.axis(axis)), members)));
  }

  @Override
  public void compute(Call call) {
    Tensor x = call.input(0);
    Lines groups = new Lines(call.output(0).size(), members, Lines.of(x.type(), axis).step());
    for (int group = 0; group < groups.count(); group++) {
      double largest = Double.NEGATIVE_INFINITY;
      for (int at = 0, start = groups.start(group); at < members; at++) {
        largest = Math.max(largest, x.getDouble(start + at * groups.step()));
      }
      call.output(0).setDouble(group, largest);
    }
  }
}
