package dev.oarlock.core.internal.compile;

import dev.oarlock.core.InternalErrorException;
import dev.oarlock.core.OarlockException;
import dev.oarlock.core.Settings;
import dev.oarlock.core.UnsupportedOperatorException;
import dev.oarlock.core.graph.Graph;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.graph.Value;
import dev.oarlock.core.op.DeviceKernel;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.spi.Catalog;
import dev.oarlock.core.spi.Device;
import dev.oarlock.core.spi.Extension;
import dev.oarlock.core.spi.Providers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Gives each node its shape rule and kernel, and collects every reason why that fails. */
public final class Binder {
  private final Catalog catalog;
  private final Set<String> missing = new TreeSet<>();
  private final Set<String> refused = new TreeSet<>();

  private final @Nullable String accelerator;

  public Binder(Providers providers, Settings settings) {
    accelerator = settings.accelerator().orElse(null);
    catalog = new Catalog(providers);
  }

  /** The result can run only if {@link #problems} is empty afterwards. */
  public Block bind(Graph graph) {
    return bind(graph, new HashSet<>());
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
        if (node.attributes().has(Node.UNSUPPORTED)) {
          refused.add(node.operator() + ": " + node.attributes().getString(Node.UNSUPPORTED, ""));
        } else {
          missing.add(node.operator());
        }
        continue;
      }
      try {
        bound.addFirst(
            bind(Slots.fit(node, definition.description(), needed), definition, kernel, regions));
      } catch (RuntimeException | LinkageError e) {
        OarlockException failure = Failures.at(node.operator(), e);
        if (failure instanceof InternalErrorException) {
          throw failure;
        }
        refused.add(String.valueOf(failure.getMessage()));
      }
    }
    return new Block(graph.inputs(), List.copyOf(bound), graph.outputs());
  }

  private BoundNode bind(
      Node node,
      Catalog.Entry<Extension.Definition> definition,
      Catalog.Entry<Extension.Implementation> kernel,
      List<Block> regions) {
    // One class is often the rule and both kernels.
    Map<List<Object>, Object> made = new HashMap<>();
    BiFunction<Extension, Integer, Object> make =
        (extension, factory) ->
            made.computeIfAbsent(List.of(extension, factory), _ -> extension.create(factory, node));
    ShapeRule rule =
        (ShapeRule) make.apply(definition.extension(), definition.description().factory());
    Kernel onCpu = (Kernel) make.apply(kernel.extension(), kernel.description().factory());
    boolean own = definition.own() && kernel.own();
    var offloaded = accelerator == null ? null : catalog.kernel(node.operator(), accelerator);
    // An override for the CPU alone outranks the accelerator's built-in kernel too.
    if (offloaded != null && offloaded.rank() >= kernel.rank()) {
      try {
        return new BoundNode(
            node,
            rule,
            onCpu,
            (DeviceKernel) make.apply(offloaded.extension(), offloaded.description().factory()),
            own && offloaded.own(),
            regions);
      } catch (UnsupportedOperatorException _) {
        // The CPU's kernel has accepted the node, and serves.
      }
    }
    return new BoundNode(node, rule, onCpu, null, own, regions);
  }
}
