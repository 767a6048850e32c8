package dev.oarlock.ops.indexing;

import dev.oarlock.core.DataType;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.shared.Shapes;
import java.util.List;

/** A row of zeros for each class number, with a one at that number. */
@Operator(
    name = "one_hot",
    inputs = {"x", "num_classes"})
public record OneHot() implements PlainOperator {
  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = Checks.whole(operands.type(0));
    return List.of(
        Shapes.resized(Shapes.inserted(x, -1, 1), x.rank(), operands.scalar(1).getLong(0))
            .withDataType(DataType.FLOAT32));
  }

  @Override
  public void compute(Call call) {
    int classes = call.output(0).type().dim(-1);
    call.output(0).memory().fill((byte) 0);
    for (int row = 0; row < call.input(0).size(); row++) {
      call.output(0)
          .setDouble(row * classes + Checks.index(call.input(0).getLong(row), classes), 1);
    }
  }
}
