package dev.oarlock.ops.tensor;

import dev.oarlock.core.BadModelException;
import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Named;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.PlainOperator;
import java.util.List;
import java.util.Optional;

/** The tensors that a program spells out in attributes. */
@Operator(
    name = {"full", "full_int_array", "assign_value"},
    inputs = {},
    cpuOnly = true)
public record Constant(
    String operator, @Named({"values", "value"}) List<Number> values, DataType dtype, long[] shape)
    implements PlainOperator {

  /** Refuses too few or too many values. */
  public Constant {
    shape = operator.equals("full_int_array") ? new long[] {values.size()} : shape;
    TensorType type = TensorType.of(dtype, shape);
    if (values.size() != (operator.equals("full") ? 1 : type.size())) {
      throw new BadModelException("it gives " + values.size() + " values for " + type);
    }
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    return List.of(TensorType.of(dtype, shape));
  }

  @Override
  public void compute(Call call) {
    fill(call.output(0));
  }

  /** Its result, unless that repeats a value and so may be large. */
  public Optional<Tensor> literal() {
    TensorType type = TensorType.of(dtype, shape);
    return type.size() == values.size() ? Optional.of(fill(Tensor.zeros(type))) : Optional.empty();
  }

  private Tensor fill(Tensor out) {
    for (int at = 0; at < out.size(); at++) {
      Number value = values.get(at % values.size());
      if (value instanceof Long whole) {
        out.setLong(at, whole);
      } else {
        out.setDouble(at, value.doubleValue());
      }
    }
    return out;
  }
}
