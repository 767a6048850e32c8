package dev.oarlock.ops.sequence;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Named;
import dev.oarlock.core.op.Attribute.OneOf;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.support.Sequences;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** Paddle 1's GRU over LoD sequences, whose input has been multiplied already. */
@Operator(
    name = "gru",
    inputs = {"input", "h0?", "weight", "bias?"},
    outputs = "hidden")
public record LodGru(
    @OneOf({"tanh", "sigmoid", "relu", "identity"}) String activation,
    @OneOf({"sigmoid", "tanh", "relu", "identity"}) String gateActivation,
    boolean isReverse,
    @Named("origin_mode") boolean updateKeepsState)
    implements PlainOperator {

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = Checks.floating(Checks.rank(2, operands.type(0)));
    int size = x.dim(1) / 3;
    Checks.channels(3 * size, x.dim(1));
    Checks.type(x.withShape(size, 3 * size), operands.type(2));
    operands.types(1).forEach(state -> Checks.type(x.withShape(Sequences.count(x), size), state));
    operands.types(3).forEach(bias -> Checks.channels(3 * size, bias.size()));
    return List.of(x.withShape(x.dim(0), size));
  }

  @Override
  public void compute(Call call) {
    List<Integer> starts = Sequences.starts(call.input(0).type());
    int size = call.output(0).type().dim(1);
    float[] weights = call.input(2).toFloatArray();
    float[] bias = call.inputs(3).isEmpty() ? new float[3 * size] : call.input(3).toFloatArray();
    call.parallel(
        starts.size() - 1,
        (sequence, _) -> {
          float[] state = Gates.firstState(call.inputs(1), sequence, size);
          int first = starts.get(sequence);
          int end = starts.get(sequence + 1);
          for (int row = first; row < end; row++) {
            advance(call, isReverse ? end - 1 - (row - first) : row, weights, bias.clone(), state);
          }
        });
  }

  /**
   * The weights are a matrix for the update and reset gates, and after it one for the candidate.
   */
  private void advance(Call call, int row, float[] weights, float[] gates, float[] state) {
    call.checkCancelled();
    DoubleUnaryOperator candidate = Gates.activation(activation);
    DoubleUnaryOperator gate = Gates.activation(gateActivation);
    int size = state.length;
    Tensor x = call.input(0);
    for (int at = 0; at < gates.length; at++) {
      gates[at] += (float) x.getDouble(row * gates.length + at);
    }
    for (int k = 0; k < size; k++) {
      Gates.addScaled(gates, 0, 2 * size, weights, 2 * size * k, state[k]);
    }
    for (int k = 0; k < size; k++) {
      Gates.addScaled(
          gates,
          2 * size,
          size,
          weights,
          (2 * size + k) * size,
          state[k] * (float) gate.applyAsDouble(gates[size + k]));
    }
    for (int at = 0; at < size; at++) {
      double update = gate.applyAsDouble(gates[at]);
      double kept = updateKeepsState ? update : 1 - update;
      state[at] =
          (float) (kept * state[at] + (1 - kept) * candidate.applyAsDouble(gates[2 * size + at]));
      call.output(0).setDouble(row * size + at, state[at]);
    }
  }
}
