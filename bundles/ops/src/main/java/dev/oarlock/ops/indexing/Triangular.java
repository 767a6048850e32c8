package dev.oarlock.ops.indexing;

import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.IfOperator;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.support.ScatterMode;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** Keeps what lies below or above a diagonal of each matrix, and that diagonal. */
@Operator(name = {"tril", "triu"})
public record Triangular(@IfOperator("tril") boolean lower, int diagonal) implements PlainOperator {

  @Override
  public List<TensorType> infer(Operands operands) {
    operands.type(0).axis(-2);
    return List.of(operands.type(0));
  }

  @Override
  public void compute(Call call) {
    TensorType type = call.input(0).type();
    int width = type.dim(-1);
    long bytes = type.dataType().byteSize();
    MemorySegment out = ScatterMode.begin(call).memory();
    for (int row = 0; row < type.size() / width; row++) {
      long edge = Math.clamp((long) (row % type.dim(-2)) + diagonal + (lower ? 1 : 0), 0, width);
      out.asSlice(
              bytes * ((long) row * width + (lower ? edge : 0)),
              bytes * (lower ? width - edge : edge))
          .fill((byte) 0);
    }
  }
}
