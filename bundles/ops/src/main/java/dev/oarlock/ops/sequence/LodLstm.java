package dev.oarlock.ops.sequence;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Attribute.OneOf;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.support.Sequences;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** Paddle 1's LSTM over LoD sequences, whose input has been multiplied already. */
@Operator(
    name = "lstm",
    inputs = {"input", "h0?", "c0?", "weight", "bias"},
    outputs = {"hidden", "cell"})
public record LodLstm(
    boolean isReverse,
    @Default("true") boolean usePeepholes,
    @OneOf({"sigmoid", "tanh", "relu", "identity"}) String gateActivation,
    @OneOf({"tanh", "sigmoid", "relu", "identity"}) String candidateActivation,
    @OneOf({"tanh", "sigmoid", "relu", "identity"}) String cellActivation)
    implements PlainOperator {

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = Checks.floating(Checks.rank(2, operands.type(0)));
    int size = Checks.quotient(x.dim(1), 4);
    Checks.type(x.withShape(size, 4 * size), operands.type(3));
    Checks.count("biases", (usePeepholes ? 7 : 4) * size, operands.type(4).size());
    for (int slot = 1; slot <= 2; slot++) {
      operands
          .types(slot)
          .forEach(state -> Checks.type(x.withShape(Sequences.count(x), size), state));
    }
    return Collections.nCopies(2, x.withShape(x.dim(0), size));
  }

  @Override
  public void compute(Call call) {
    List<Integer> starts = Sequences.starts(call.input(0).type());
    int size = call.output(0).type().dim(1);
    float[] weights = call.input(3).toFloatArray();
    float[] bias = Arrays.copyOf(call.input(4).toFloatArray(), 7 * size);
    call.parallel(
        starts.size() - 1,
        (sequence, _) -> {
          float[] hidden = Gates.firstState(call.inputs(1), sequence, size);
          float[] memory = Gates.firstState(call.inputs(2), sequence, size);
          int first = starts.get(sequence);
          int end = starts.get(sequence + 1);
          for (int row = first; row < end; row++) {
            advance(call, isReverse ? end - 1 - (row - first) : row, weights, bias, hidden, memory);
          }
        });
  }

  /** The candidate comes first, then the input, forget and output gates, then their peepholes. */
  private void advance(
      Call call, int row, float[] weights, float[] bias, float[] hidden, float[] memory) {
    call.checkCancelled();
    DoubleUnaryOperator gate = Gates.activation(gateActivation);
    DoubleUnaryOperator candidate = Gates.activation(candidateActivation);
    DoubleUnaryOperator cell = Gates.activation(cellActivation);
    int size = hidden.length;
    Tensor x = call.input(0);
    float[] sums = Arrays.copyOf(bias, 4 * size);
    for (int at = 0; at < sums.length; at++) {
      sums[at] += (float) x.getDouble(row * sums.length + at);
    }
    for (int k = 0; k < size; k++) {
      Gates.addScaled(sums, 0, sums.length, weights, k * sums.length, hidden[k]);
    }
    for (int at = 0; at < size; at++) {
      double admitted = gate.applyAsDouble(sums[size + at] + memory[at] * bias[4 * size + at]);
      double kept = gate.applyAsDouble(sums[2 * size + at] + memory[at] * bias[5 * size + at]);
      memory[at] = (float) (admitted * candidate.applyAsDouble(sums[at]) + kept * memory[at]);
      double shown = gate.applyAsDouble(sums[3 * size + at] + memory[at] * bias[6 * size + at]);
      hidden[at] = (float) (shown * cell.applyAsDouble(memory[at]));
      call.output(0).setDouble(row * size + at, hidden[at]);
      call.output(1).setDouble(row * size + at, memory[at]);
    }
  }
}
