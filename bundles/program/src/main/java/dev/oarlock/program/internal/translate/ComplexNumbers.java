package dev.oarlock.program.internal.translate;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.graph.Attributes;
import dev.oarlock.core.graph.Graph;
import dev.oarlock.core.graph.ModelSource;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.graph.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Tensors have no complex elements, so a spectrum is a real tensor with a last axis of 2. The few
 * operators that take one apart are rewritten for that, and any other use of it is refused.
 */
public final class ComplexNumbers {
  private static final Set<String> MAKERS = Set.of("fft_r2c", "fft_c2c", "as_complex", "complex");

  private final Set<Value> complex = new HashSet<>();

  private ComplexNumbers() {}

  public static ModelSource asPairs(ModelSource source) {
    Graph graph = new ComplexNumbers().rewrite(source.graph());
    return new ModelSource(source.format(), graph, source.parameters(), source.weights());
  }

  private Graph rewrite(Graph graph) {
    List<Node> nodes = new ArrayList<>();
    for (Node node : graph.nodes()) {
      nodes.add(node.regions().isEmpty() ? rewrite(node) : rewrite(withRegionsRewritten(node)));
    }
    List<Value> outputs = new ArrayList<>(graph.outputs());
    for (int at = 0; at < outputs.size(); at++) {
      if (complex.contains(outputs.get(at))) {
        Value result = Value.declared(outputs.get(at).info());
        nodes.add(Node.of("assign", List.of(outputs.get(at)), result, refusal(Attributes.NONE)));
        outputs.set(at, result);
      }
    }
    return new Graph(graph.inputs(), nodes, outputs);
  }

  private Node withRegionsRewritten(Node node) {
    List<Graph> regions = node.regions().stream().map(this::rewrite).toList();
    return new Node(node.operator(), node.inputs(), node.outputs(), node.attributes(), regions);
  }

  private Node rewrite(Node node) {
    boolean readsComplex =
        !complex.isEmpty()
            && node.inputs().stream().flatMap(List::stream).anyMatch(complex::contains);
    if (MAKERS.contains(node.operator())) {
      complex.addAll(node.results());
    } else if (!readsComplex) {
      return node;
    }
    List<Value> x = node.inputs(0);
    Attributes lastAxis = Attributes.NONE.with("axis", -1);
    return switch (node.operator()) {
      case "fft_r2c", "fft_c2c", "fft_c2r" -> node;
      case "as_complex", "as_real" -> as("assign", node, List.of(x), Attributes.NONE);
      case "complex" ->
          as(
              "stack",
              node,
              List.of(node.inputs().stream().flatMap(List::stream).toList()),
              lastAxis);
      case "abs" -> as("p_norm", node, List.of(x), lastAxis);
      case "real", "imag" -> {
        Value part = Value.literal(Tensor.of(new long[] {node.operator().equals("real") ? 0 : 1}));
        yield as("gather", node, List.of(x, List.of(part)), lastAxis);
      }
      default -> as(node.operator(), node, node.inputs(), refusal(node.attributes()));
    };
  }

  private static Node as(
      String operator, Node node, List<List<Value>> inputs, Attributes attributes) {
    return new Node(operator, inputs, node.outputs(), attributes, node.regions());
  }

  private static Attributes refusal(Attributes attributes) {
    return attributes.with(
        Node.UNSUPPORTED,
        "complex numbers can only be transformed, or taken apart by abs, real and imag");
  }
}
