package dev.oarlock.ops.tensor;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.UnsupportedOperatorException;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Attribute.Named;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.support.Copies;
import java.lang.foreign.MemorySegment;
import java.util.List;

/**
 * A tensor of one computed value: {@code full_with_tensor(value, shape)}, {@code full_like(x,
 * value)}, or a stored shape with one size of {@code x}.
 */
@Operator(
    name = {"full_with_tensor", "full_like", "full_batch_size_like"},
    inputs = {"first", "second"})
public record Fill(
    String operator,
    @Default("Undefined") String dtype,
    @Named("shape") long[] storedShape,
    long inputDimIdx,
    long outputDimIdx)
    implements PlainOperator {

  /** Refuses an element type that cannot be run. */
  public Fill {
    boolean inherits = dtype.startsWith("Undefined") && operator.endsWith("_like");
    dtype = inherits || !dtype.equals("Undefined") ? dtype : DataType.FLOAT32.toString();
    if (!inherits && DataType.named(dtype).isEmpty()) {
      throw new UnsupportedOperatorException("the element type " + dtype + " cannot be run");
    }
  }

  private boolean isLike() {
    return operator.endsWith("_like");
  }

  private int valueSlot() {
    return isLike() ? 1 : 0;
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    if (operands.type(valueSlot()).size() != 1) {
      throw new BadInputException(
          "the value is " + operands.type(valueSlot()) + ", where one number is expected");
    }
    DataType type = DataType.named(dtype).orElse(operands.type(0).dataType());
    return List.of(
        operator.equals("full_batch_size_like")
            ? withBatchOf(operands.type(0), type)
            : isLike()
                ? operands.type(0).withDataType(type)
                : TensorType.of(type, operands.longs(1)));
  }

  /** The batch of a LoD tensor is its number of sequences. */
  private TensorType withBatchOf(TensorType x, DataType type) {
    long[] shape = storedShape.clone();
    int from = x.axis(inputDimIdx);
    shape[Checks.index(outputDimIdx, shape.length)] =
        from == 0 && !x.lod().isEmpty() ? x.lod().getLast().size() - 1 : x.dim(from);
    return TensorType.of(type, shape);
  }

  @Override
  public void compute(Call call) {
    Tensor value = call.input(valueSlot());
    Tensor out = call.output(0);
    if (value.dataType() == out.dataType()) {
      Copies.copy(value, 0, out, 0, 1);
    } else if (value.dataType().isFloating()) {
      out.setDouble(0, value.getDouble(0));
    } else {
      out.setLong(0, value.getLong(0));
    }
    long total = out.type().byteSize();
    for (long filled = out.dataType().byteSize(); filled < total; filled *= 2) {
      MemorySegment.copy(out.memory(), 0, out.memory(), filled, Math.min(filled, total - filled));
    }
  }
}
