package dev.oarlock.ops.sequence;

import dev.oarlock.core.BadModelException;
import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Attribute.OneOf;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.spi.Primitives;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Stacked recurrent layers, in one direction or both, on [time, batch, features]. */
@Operator(
    name = "rnn",
    inputs = {"x", "pre_state", "weight_list", "sequence_length?", "dropout_state?"},
    outputs = {"out", "dropout_state", "state"})
public final class Rnn implements ShapeRule, Kernel {
  private final Cell cell;
  private final int directions;
  private final int layers;
  private final int hidden;
  private List<Tensor> packedFrom = List.of();
  private List<Primitives.Dense> packed = List.of();

  /** Its attributes. It is no record itself, since it keeps its packed weights. */
  public record Layers(
      Node node,
      @OneOf({"LSTM", "GRU", "RNN_TANH", "RNN_RELU"}) String mode,
      boolean isBidirec,
      @Default("1") int numLayers,
      int hiddenSize,
      @Default("true") boolean isTest,
      double dropoutProb) {}

  /** Refuses a node in training mode, or one whose inputs do not fit its layers. */
  public Rnn(Layers given) {
    Node node = given.node;
    cell = Cell.valueOf(given.mode);
    directions = given.isBidirec ? 2 : 1;
    layers = given.numLayers;
    hidden = given.hiddenSize;
    Checks.inference(given.isTest || !(given.dropoutProb > 0) || layers <= 1);
    if (layers < 1
        || hidden < 1
        || node.inputs(2).size() != 4L * layers * directions
        || node.inputs(1).size() != (cell == Cell.LSTM ? 2 : 1)) {
      throw new BadModelException(
          "its weights and states do not fit %s layers of %s %s cells"
              .formatted(layers, hidden, cell));
    }
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    boolean wide = operands.type(0).dataType() == DataType.FLOAT64;
    TensorType x =
        Checks.of(wide ? DataType.FLOAT64 : DataType.FLOAT32, Checks.rank(3, operands.type(0)));
    List<TensorType> weights = operands.types(2);
    // For each layer and direction two matrices, and after all of those, two biases each.
    for (int at = 0; at < weights.size() / 2; at++) {
      long depth =
          at % 2 == 1 ? hidden : at < 2 * directions ? x.dim(2) : (long) directions * hidden;
      Checks.type(x.withShape(new long[] {(long) cell.gates * hidden, depth}), weights.get(at));
      Checks.type(x.withShape(cell.gates * hidden), weights.get(weights.size() / 2 + at));
    }
    if (operands.has(3)) {
      Checks.channels(x.dim(1), operands.type(3).size());
    }
    List<TensorType> outputs =
        new ArrayList<>(
            List.of(
                x.withShape(x.dim(0), x.dim(1), directions * hidden),
                TensorType.of(DataType.UINT8, 0)));
    operands
        .types(1)
        .forEach(
            state ->
                outputs.add(
                    Checks.type(x.withShape(layers * directions, x.dim(1), hidden), state)));
    return outputs;
  }

  @Override
  public Step plan(Planning planning) {
    return new Recurrence(
        planning, cell, directions, products(Primitives.of(planning), planning.values(2)));
  }

  /** The weights are nearly always constants, which all plans then share. */
  private synchronized List<Primitives.Dense> products(
      Primitives primitives, List<Tensor> weights) {
    if (!weights.equals(packedFrom)) {
      int matrices = weights.size() / 2;
      packed =
          IntStream.range(0, matrices)
              .mapToObj(at -> product(primitives, weights.get(at), weights.get(matrices + at)))
              .toList();
      packedFrom = weights;
    }
    return packed;
  }

  private static Primitives.Dense product(Primitives primitives, Tensor matrix, Tensor bias) {
    Optional<Primitives.Dense> tuned =
        matrix.dataType() == DataType.FLOAT32 ? primitives.dense(matrix, bias) : Optional.empty();
    if (tuned.isPresent()) {
      return tuned.get();
    }
    int columns = matrix.type().dim(0);
    int depth = matrix.type().dim(1);
    long width = matrix.dataType().byteSize();
    return (_, input, output, from, to) -> {
      Tensor x =
          Tensor.wrap(matrix.type().withShape(to, depth), input.asSlice(0, width * to * depth));
      Tensor out =
          Tensor.wrap(
              matrix.type().withShape(to, columns), output.asSlice(0, width * to * columns));
      for (int row = from; row < to; row++) {
        for (int column = 0; column < columns; column++) {
          double sum = bias.getDouble(column);
          for (int k = 0; k < depth; k++) {
            sum += x.getDouble(row * depth + k) * matrix.getDouble(column * depth + k);
          }
          out.setDouble(row * columns + column, sum);
        }
      }
    };
  }
}
