package dev.oarlock.ops.cpu.internal.fusion;

import dev.oarlock.core.DataType;
import dev.oarlock.core.graph.Attributes;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.graph.Value;
import dev.oarlock.core.spi.Rewriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The readers of a softmax over the last axis, if they ask for no more than {@link Winners} gives.
 *
 * @param byOperator at most one node each of argmax, max and shape
 */
record WinnerReaders(long axis, Map<String, Node> byOperator) {
  private static final List<String> OUTPUTS = List.of("argmax", "max", "shape");

  static Optional<WinnerReaders> of(Rewriter rewriter, Node softmax) {
    Value chances = softmax.results().getFirst();
    long axis = softmax.attributes().getLong("axis", -1);
    if (axis != -1 && axis != chances.info().shape().map(List::size).orElse(0) - 1) {
      return Optional.empty();
    }
    Map<String, Node> readers = new HashMap<>();
    for (Node node : rewriter.nodes()) {
      if (node.inputs(0).equals(List.of(chances)) && isServed(rewriter, node)) {
        readers.put(node.operator(), node);
      }
    }
    return readers.containsKey("argmax") && readers.size() == rewriter.uses(chances)
        ? Optional.of(new WinnerReaders(axis, readers))
        : Optional.empty();
  }

  private static boolean isServed(Rewriter rewriter, Node node) {
    if (!OUTPUTS.contains(node.operator())
        || node.results().size() != 1
        || rewriter.ownKernel(node).isEmpty()) {
      return false;
    }
    Attributes attributes = node.attributes();
    boolean alongLastAxis =
        node.inputs(1).size() == 1
            && rewriter
                .constant(node.input(1))
                .filter(axis -> axis.size() == 1 && axis.getLong(0) == -1)
                .isPresent();
    return switch (node.operator()) {
      case "argmax" ->
          alongLastAxis
              && !attributes.getBoolean("keepdims", false)
              && !attributes.getBoolean("flatten", false)
              && attributes.getDataType("dtype", DataType.INT64) == DataType.INT64;
      case "max" -> alongLastAxis && !attributes.getBoolean("keepdim", false);
      default -> true;
    };
  }

  /** In the order of {@link Winners}' outputs. */
  List<List<Value>> results() {
    return OUTPUTS.stream()
        .map(
            name ->
                byOperator.containsKey(name)
                    ? byOperator.get(name).results()
                    : List.of(Value.named(name)))
        .toList();
  }
}
