package dev.oarlock.train.internal.graph;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.graph.Graph;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.graph.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Who writes and who reads each value of a graph. */
public final class Flow {
  private final Map<Value, Node> producers = new HashMap<>();
  private final Map<Value, List<Node>> readers = new HashMap<>();
  private final List<Value> outputs;

  public Flow(Graph graph) {
    outputs = graph.outputs();
    for (Node node : graph.nodes()) {
      node.results().forEach(result -> producers.put(result, node));
      Nodes.reads(node)
          .forEach(read -> readers.computeIfAbsent(read, _ -> new ArrayList<>()).add(node));
    }
  }

  public Optional<Node> producer(Value value) {
    return Optional.ofNullable(producers.get(value));
  }

  Optional<Node> onlyReader(Value value) {
    List<Node> all = readers.getOrDefault(value, List.of());
    return all.size() == 1 && !outputs.contains(value)
        ? Optional.of(all.getFirst())
        : Optional.empty();
  }

  /** The numbers that the program itself gives a value; none if it is computed. */
  long[] integers(Value value) {
    return value
        .asLiteral()
        .map(Tensor::toLongArray)
        .or(
            () ->
                producer(value)
                    .filter(node -> node.operator().equals("full_int_array"))
                    .map(node -> node.attributes().getLongs("value")))
        .orElse(new long[0]);
  }

  /** The value before the copies and scales by 1 that exports end with. */
  private Value beforeCopies(Value value) {
    return producer(value)
        .filter(this::isCopy)
        .map(node -> beforeCopies(node.input(0)))
        .orElse(value);
  }

  private boolean isCopy(Node node) {
    if (!node.operator().equals("scale")) {
      return node.operator().equals("assign") && node.inputs(0).size() == 1;
    }
    Value factor = node.input(1);
    double number =
        factor
            .asLiteral()
            .map(tensor -> tensor.getDouble(0))
            .or(
                () ->
                    producer(factor)
                        .filter(full -> full.operator().equals("full"))
                        .map(full -> full.attributes().getDouble("value", 0)))
            .orElse(0.0);
    return number == 1 && node.attributes().getDouble("bias", 0) == 0;
  }

  /** The first output, or what its closing softmax is given. */
  public Value logits() {
    Value last = beforeCopies(outputs.getFirst());
    return producer(last)
        .filter(node -> node.operator().equals("softmax"))
        .map(node -> node.input(0))
        .orElse(last);
  }
}
