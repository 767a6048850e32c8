package dev.oarlock.core.internal.compile;

import dev.oarlock.core.graph.Graph;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.graph.Value;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.spi.Device;
import dev.oarlock.core.spi.Providers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Gives each node its shape rule and kernel, and collects every reason why that fails. */
public final class Binder {
  private final Catalog catalog;
  private final Set<String> missing = new TreeSet<>();
  private final Set<String> refused = new TreeSet<>();

  public Binder(Providers providers) {
    catalog = new Catalog(providers);
  }

  /** The result can run only if {@link #problems} is empty afterwards. */
  public Block bind(Graph graph) {
    Set<Value> needed = new HashSet<>();
    return bind(graph, needed);
  }

  public List<String> problems() {
    List<String> problems = new ArrayList<>();
    for (String operator : missing) {
      problems.add(operator + ": no installed bundle provides this operator");
    }
    problems.addAll(refused);
    return problems;
  }

  /** Walks backwards, so that what no output depends on need not be supported. */
  private Block bind(Graph graph, Set<Value> needed) {
    needed.addAll(graph.outputs());
    Deque<BoundNode> bound = new ArrayDeque<>();
    for (Node node : graph.nodes().reversed()) {
      if (Collections.disjoint(needed, node.results())) {
        continue;
      }
      List<Block> regions = new ArrayList<>();
      for (Graph region : node.regions()) {
        regions.add(bind(region, needed));
      }
      for (List<Value> slot : node.inputs()) {
        needed.addAll(slot);
      }
      var definition = catalog.definition(node.operator());
      var kernel = catalog.kernel(node.operator(), Device.CPU);
      if (definition == null || kernel == null) {
        missing.add(node.operator());
        continue;
      }
      try {
        Node fitted = Slots.fit(node, definition.description(), needed);
        Object rule = definition.extension().create(definition.description().factory(), fitted);
        boolean same =
            definition.extension().equals(kernel.extension())
                && definition.description().factory() == kernel.description().factory();
        Object code =
            same ? rule : kernel.extension().create(kernel.description().factory(), fitted);
        bound.addFirst(
            new BoundNode(
                fitted,
                (ShapeRule) rule,
                (Kernel) code,
                catalog.isOwn(definition) && catalog.isOwn(kernel),
                regions));
      } catch (RuntimeException | LinkageError e) {
        refused.add(String.valueOf(Failures.at(node.operator(), e).getMessage()));
      }
    }
    return new Block(graph.inputs(), List.copyOf(bound), graph.outputs());
  }
}
