package dev.oarlock.program.internal.translate;

import dev.oarlock.core.OarlockException;
import dev.oarlock.core.graph.Attributes;
import dev.oarlock.core.graph.Graph;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.graph.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One node on its way to being several. */
final class Composition {
  private final Node node;
  private final List<Node> nodes;

  private Composition(Node node, List<Node> nodes) {
    this.node = node;
    this.nodes = nodes;
  }

  /** The rule composes a node, or returns false to keep it. */
  static Graph rewrite(Graph graph, Predicate<Composition> rule) {
    List<Node> nodes = new ArrayList<>();
    for (Node node : graph.nodes()) {
      if (!node.regions().isEmpty()) {
        List<Graph> regions = node.regions().stream().map(region -> rewrite(region, rule)).toList();
        nodes.add(
            new Node(node.operator(), node.inputs(), node.outputs(), node.attributes(), regions));
        continue;
      }
      Composition op = new Composition(node, new ArrayList<>());
      try {
        boolean composed = !node.attributes().has(Node.UNSUPPORTED) && rule.test(op);
        nodes.addAll(composed ? op.withUnwrittenOutputsRefused() : List.of(node));
      } catch (OarlockException e) {
        nodes.add(op.refused(node.outputs(), String.valueOf(e.getMessage())));
      }
    }
    return Assertions.enforced(new Graph(graph.inputs(), nodes, graph.outputs()));
  }

  /** It is an error only if an output of the model depends on it. */
  private Node refused(List<List<Value>> outputs, String reason) {
    return new Node(
        type(), node.inputs(), outputs, attributes().with(Node.UNSUPPORTED, reason), List.of());
  }

  private List<Node> withUnwrittenOutputsRefused() {
    List<Value> unwritten = new ArrayList<>(node.results());
    nodes.forEach(part -> unwritten.removeAll(part.results()));
    if (!unwritten.isEmpty()) {
      nodes.add(refused(List.of(unwritten), "the model reads an output that is not computed"));
    }
    return nodes;
  }

  Node node() {
    return node;
  }

  String type() {
    return node.operator();
  }

  Attributes attributes() {
    return node.attributes();
  }

  boolean has(int slot) {
    return !node.inputs(slot).isEmpty();
  }

  Value input(int slot) {
    return node.input(slot);
  }

  Value apply(String operator, Value... operands) {
    return apply(operator, Map.of(), operands);
  }

  Value apply(String operator, Map<String, ?> attributes, Value... operands) {
    return onSlots(operator, attributes, Stream.of(operands).map(List::of).toList());
  }

  Value onSlots(String operator, Map<String, ?> attributes, List<List<Value>> slots) {
    return several(1, operator, attributes, slots)[0];
  }

  /** For an operator with so many results in its first slot. */
  Value[] several(int count, String operator, Map<String, ?> attributes, List<List<Value>> slots) {
    Value[] results = new Value[count];
    Arrays.setAll(results, _ -> Value.named(type() + "." + operator));
    nodes.add(
        new Node(operator, slots, List.of(List.of(results)), Attributes.of(attributes), List.of()));
    return results;
  }

  /** Gives the node's first output slots these values. */
  void gives(Value... results) {
    for (int slot = 0; slot < Math.min(results.length, node.outputs().size()); slot++) {
      for (Value output : node.outputs().get(slot)) {
        nodes.add(Node.of("assign", List.of(results[slot]), output, Attributes.NONE));
      }
    }
  }
}
