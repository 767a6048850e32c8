package dev.oarlock.ops.sequence;

import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.shared.Shapes;
import java.util.Arrays;
import java.util.List;

/** For each length, a row that begins with so many ones. */
@Operator(
    name = "sequence_mask",
    inputs = {"x", "max_len"})
public record SequenceMask(@Default("int64") DataType outDtype) implements PlainOperator {

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = operands.type(0);
    long given = operands.scalar(1).getLong(0);
    long width = given >= 0 ? given : Arrays.stream(operands.longs(0)).reduce(0, Math::max);
    return List.of(
        Shapes.resized(Shapes.inserted(x, -1, 1), x.rank(), width).withDataType(outDtype));
  }

  @Override
  public void compute(Call call) {
    Tensor lengths = call.input(0);
    Tensor out = call.output(0);
    int width = out.type().dim(-1);
    for (int at = 0; at < out.size(); at++) {
      out.setLong(at, at % width < lengths.getDouble(at / width) ? 1 : 0);
    }
  }
}
