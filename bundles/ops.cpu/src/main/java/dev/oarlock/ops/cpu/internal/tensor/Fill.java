package dev.oarlock.ops.cpu.internal.tensor;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;

/**
 * A tensor of one computed value: {@code full_with_tensor(value, shape)}, {@code full_like(x,
 * value)}.
 */
@Operator(
    name = {"full_with_tensor", "full_like"},
    inputs = {"first", "second"})
public final class Fill implements ShapeRule, Kernel {
  private final boolean isLike;
  private final Optional<DataType> dataType;

  public Fill(Node node) {
    isLike = node.operator().equals("full_like");
    boolean inherits =
        isLike && node.attributes().getString("dtype", "Undefined").startsWith("Undefined");
    dataType =
        inherits
            ? Optional.empty()
            : Optional.of(node.attributes().getDataType("dtype", DataType.FLOAT32));
  }

  private int valueSlot() {
    return isLike ? 1 : 0;
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    if (operands.type(valueSlot()).size() != 1) {
      throw new BadInputException(
          "the value is " + operands.type(valueSlot()) + ", where one number is expected");
    }
    DataType type = dataType.orElse(operands.type(0).dataType());
    return List.of(
        isLike ? operands.type(0).withDataType(type) : TensorType.of(type, operands.longs(1)));
  }

  @Override
  public Step plan(Planning planning) {
    return call -> {
      Tensor value = call.input(valueSlot());
      Tensor out = call.output(0);
      if (value.dataType().isFloating()) {
        out.setDouble(0, value.getDouble(0));
      } else {
        out.setLong(0, value.getLong(0));
      }
      long total = out.type().byteSize();
      for (long filled = out.dataType().byteSize(); filled < total; filled *= 2) {
        MemorySegment.copy(out.memory(), 0, out.memory(), filled, Math.min(filled, total - filled));
      }
    };
  }
}
