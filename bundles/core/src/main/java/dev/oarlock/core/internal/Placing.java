package dev.oarlock.core.internal;

import dev.oarlock.core.DataType;
import dev.oarlock.core.Placement;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.graph.Value;
import dev.oarlock.core.internal.compile.Block;
import dev.oarlock.core.internal.compile.BoundNode;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Counts where nodes will run, by the planner's own tests, but with declared types for real ones.
 */
final class Placing {
  private final SortedMap<String, Integer> onGpu = new TreeMap<>();
  private final SortedMap<String, Integer> onCpu = new TreeMap<>();
  private final Set<Value> planned = new HashSet<>();
  private final Set<Value> madeOnGpu = new HashSet<>();
  private final Set<Value> toGpu = new LinkedHashSet<>();
  private final Set<Value> fromGpu = new LinkedHashSet<>();

  private Placing() {}

  static Placement of(Block main, List<Value> parameters) {
    Placing placing = new Placing();
    placing.planned.addAll(parameters);
    placing.visit(main);
    return new Placement(
        placing.onGpu, placing.onCpu, names(placing.toGpu), names(placing.fromGpu));
  }

  private void visit(Block block) {
    for (BoundNode bound : block.nodes()) {
      Node node = bound.node();
      List<Value> data =
          bound.reads().stream()
              .filter(value -> value.asLiteral().isEmpty() && !planned.contains(value))
              .toList();
      boolean readsOnlySizes = node.operator().matches("shape(64)?");
      if (bound.followsFrom(value -> readsOnlySizes || !data.contains(value))) {
        planned.addAll(node.results());
      } else if (bound.runsOnGpu(value -> value.info().dataType().orElse(DataType.FLOAT32))) {
        onGpu.merge(node.operator(), 1, Integer::sum);
        data.stream().filter(value -> !madeOnGpu.contains(value)).forEach(toGpu::add);
        madeOnGpu.addAll(node.results());
      } else {
        onCpu.merge(node.operator(), 1, Integer::sum);
        data.stream().filter(madeOnGpu::contains).forEach(fromGpu::add);
        bound.regions().forEach(this::visit);
      }
    }
    block.outputs().stream().filter(madeOnGpu::contains).forEach(fromGpu::add);
  }

  private static List<String> names(Set<Value> values) {
    return values.stream().map(Value::name).toList();
  }
}
