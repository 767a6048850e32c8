package dev.oarlock.ops.sequence;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.shared.Shapes;
import dev.oarlock.ops.support.Each;
import java.util.List;

/** Looks up rows that each hold their least and greatest value, and then a byte for each value. */
@Operator(
    name = "lookup_table_dequant",
    inputs = {"w", "ids"})
public record QuantisedEmbedding(@Default("-1") long paddingIdx) implements PlainOperator {
  private static final int BOUNDS = 2;
  private static final long NO_PADDING = -1;

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType table = Checks.of(DataType.FLOAT32, Checks.rank(2, operands.type(0)));
    TensorType ids = Checks.whole(operands.type(1));
    if (table.dim(1) < BOUNDS || ids.dim(-1) != 1) {
      throw new BadInputException(table + " cannot be looked up by " + ids);
    }
    long width = (long) Float.BYTES * (table.dim(1) - BOUNDS);
    return List.of(
        Shapes.resized(ids, ids.rank() - 1, width)
            .withDataType(DataType.FLOAT32)
            .withLod(ids.lod()));
  }

  @Override
  public void compute(Call call) {
    int width = call.output(0).type().dim(-1);
    Each.index(
        call,
        call.input(1).size(),
        width,
        at -> lookUp(call.input(0), call.input(1).getLong(at), call.output(0), at * width, width));
  }

  private void lookUp(Tensor table, long id, Tensor out, int start, int width) {
    if (paddingIdx != NO_PADDING && id == paddingIdx) {
      out.memory().asSlice((long) start * Float.BYTES, (long) width * Float.BYTES).fill((byte) 0);
      return;
    }
    int row = Checks.index(id, table.type().dim(0)) * table.type().dim(1);
    double least = table.getDouble(row);
    double step = (table.getDouble(row + 1) - least) / 256;
    for (int at = 0; at < width; at++) {
      byte level = table.memory().get(JAVA_BYTE, (long) (row + BOUNDS) * Float.BYTES + at);
      out.setDouble(start + at, least + step * Byte.toUnsignedInt(level));
    }
  }
}
