package dev.oarlock.ops.sequence;

import dev.oarlock.core.TensorType;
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

/** An LSTM whose input at each step is a mean of its whole LoD sequence, weighed by its cell. */
@Operator(
    name = "attention_lstm",
    inputs = {
      "x",
      "c0",
      "h0?",
      "attention_weight",
      "attention_bias?",
      "attention_scalar?",
      "attention_scalar_bias?",
      "lstm_weight",
      "lstm_bias"
    },
    outputs = {"hidden", "cell"})
public record AttentionLstm(
    @OneOf({"sigmoid", "tanh", "relu", "identity"}) String gateActivation,
    @OneOf({"tanh", "sigmoid", "relu", "identity"}) String candidateActivation,
    @OneOf({"tanh", "sigmoid", "relu", "identity"}) String cellActivation)
    implements PlainOperator {
  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = Checks.floating(Checks.rank(2, operands.type(0)));
    int size = Checks.quotient(operands.type(8).size(), 4);
    Checks.count("attention weights", x.dim(1) + size, operands.type(3).size());
    Checks.type(x.withShape(x.dim(1) + size, 4 * size), operands.type(7));
    for (int slot = 1; slot <= 2; slot++) {
      operands
          .types(slot)
          .forEach(state -> Checks.type(x.withShape(Sequences.count(x), size), state));
    }
    for (int slot = 4; slot <= 6; slot++) {
      operands.types(slot).forEach(number -> Checks.count("numbers", 1, number.size()));
    }
    return Collections.nCopies(2, x.withShape(x.dim(0), size));
  }

  @Override
  public void compute(Call call) {
    List<Integer> starts = Sequences.starts(call.input(0).type());
    int size = call.output(0).type().dim(1);
    float[] x = call.input(0).toFloatArray();
    float[] weights = call.input(7).toFloatArray();
    call.parallel(
        starts.size() - 1,
        (sequence, _) -> {
          float[] memory = Gates.firstState(call.inputs(1), sequence, size);
          float[] hidden = Gates.firstState(call.inputs(2), sequence, size);
          int first = starts.get(sequence);
          int end = starts.get(sequence + 1);
          for (int row = first; row < end; row++) {
            call.checkCancelled();
            advance(call, row, weights, attend(call, x, first, end, memory), hidden, memory);
          }
        });
  }

  private static float[] attend(Call call, float[] x, int first, int end, float[] memory) {
    int width = call.input(0).type().dim(1);
    float[] weights = call.input(3).toFloatArray();
    double shared = number(call, 4) + dot(memory, 0, weights, width, memory.length);
    double[] scores = new double[end - first];
    for (int at = 0; at < scores.length; at++) {
      scores[at] = Math.max(0, shared + dot(x, (first + at) * width, weights, 0, width));
      if (!call.inputs(5).isEmpty()) {
        scores[at] = Math.max(0, scores[at] * number(call, 5) + number(call, 6));
      }
    }
    double best = Arrays.stream(scores).max().orElseThrow();
    double total = Arrays.stream(scores).map(score -> Math.exp(score - best)).sum();
    float[] mean = new float[width];
    for (int at = 0; at < scores.length; at++) {
      float share = (float) (Math.exp(scores[at] - best) / total);
      Gates.addScaled(mean, 0, width, x, (first + at) * width, share);
    }
    return mean;
  }

  /** The forget, input and output gates come first, and then the candidate. */
  private void advance(
      Call call, int row, float[] weights, float[] input, float[] hidden, float[] memory) {
    DoubleUnaryOperator gate = Gates.activation(gateActivation);
    DoubleUnaryOperator candidate = Gates.activation(candidateActivation);
    DoubleUnaryOperator cell = Gates.activation(cellActivation);
    int size = hidden.length;
    float[] sums = call.input(8).toFloatArray();
    for (int k = 0; k < size + input.length; k++) {
      float factor = k < size ? hidden[k] : input[k - size];
      Gates.addScaled(sums, 0, sums.length, weights, k * sums.length, factor);
    }
    for (int at = 0; at < size; at++) {
      double admitted =
          gate.applyAsDouble(sums[size + at]) * candidate.applyAsDouble(sums[3 * size + at]);
      memory[at] = (float) (gate.applyAsDouble(sums[at]) * memory[at] + admitted);
      hidden[at] =
          (float) (gate.applyAsDouble(sums[2 * size + at]) * cell.applyAsDouble(memory[at]));
      call.output(0).setDouble(row * size + at, hidden[at]);
      call.output(1).setDouble(row * size + at, memory[at]);
    }
  }

  private static double number(Call call, int slot) {
    return call.inputs(slot).isEmpty() ? 0 : call.input(slot).getDouble(0);
  }

  private static double dot(float[] left, int from, float[] right, int start, int count) {
    double sum = 0;
    for (int at = 0; at < count; at++) {
      sum += (double) left[from + at] * right[start + at];
    }
    return sum;
  }
}
