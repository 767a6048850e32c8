package dev.oarlock.ops.control;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.BadModelException;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorArray;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.DynamicOperator;
import dev.oarlock.ops.shared.Joins;
import dev.oarlock.ops.shared.Shapes;
import java.util.ArrayList;
import java.util.List;

/** Tensor arrays, in which loops collect their results. A write gives a new array. */
@Operator(
    name = {
      "create_array",
      "array_write",
      "array_read",
      "slice_array_dense",
      "array_length",
      "array_to_tensor",
      "slice_array",
      "array_pop"
    },
    inputs = {"array?", "operand?", "index?"},
    cpuOnly = true)
public record TensorArrays(String operator, long axis, boolean useStack)
    implements DynamicOperator {

  @Override
  public void compute(Call call) {
    call.setOutput(
        0,
        switch (operator) {
          case "create_array" -> new TensorArray(List.of());
          case "array_write" -> write(elements(call), call.input(1), Scalars.of(call.input(2)));
          case "array_read", "slice_array_dense" -> Scalars.select(elements(call), call.input(1));
          case "array_length" -> Tensor.of(new long[] {elements(call).size()}, 1);
          case "slice_array" ->
              slice(elements(call), Scalars.of(call.input(1)), Scalars.of(call.input(2)));
          case "array_pop" -> without(elements(call), Scalars.of(call.input(1)));
          default -> join(call, elements(call));
        });
  }

  private static List<Tensor> elements(Call call) {
    if (call.data(0).size() == 1 && call.data(0).getFirst() instanceof TensorArray array) {
      return array.elements();
    }
    throw new BadModelException("found " + call.data(0) + ", where a tensor array is expected");
  }

  private static TensorArray slice(List<Tensor> elements, long start, long end) {
    int size = elements.size();
    int first = Math.clamp(start < 0 ? start + size : start, 0, size);
    return new TensorArray(
        elements.subList(first, Math.clamp(end < 0 ? end + size : end, first, size)));
  }

  private static TensorArray without(List<Tensor> elements, long index) {
    List<Tensor> rest = new ArrayList<>(elements);
    rest.remove(Checks.position(index, rest.size()));
    return new TensorArray(rest);
  }

  private static TensorArray write(List<Tensor> elements, Tensor value, long index) {
    if (index < 0 || index > elements.size()) {
      throw new BadInputException(
          "the index " + index + " would leave a gap in an array of " + elements.size());
    }
    List<Tensor> written = new ArrayList<>(elements);
    if (index == elements.size()) {
      written.add(value);
    } else {
      written.set((int) index, value);
    }
    return new TensorArray(written);
  }

  private Tensor join(Call call, List<Tensor> elements) {
    if (elements.isEmpty()) {
      throw new BadInputException("the tensor array is empty");
    }
    List<TensorType> types =
        elements.stream()
            .map(part -> useStack ? part.type() : Shapes.withAnAxis(part.type()))
            .toList();
    Tensor whole =
        Tensor.zeros(useStack ? Joins.stacked(types, axis) : Joins.concatenated(types, axis));
    Joins.join(call, elements, whole, axis);
    return whole;
  }
}
