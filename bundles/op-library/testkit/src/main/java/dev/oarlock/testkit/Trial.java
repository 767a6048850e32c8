package dev.oarlock.testkit;

import dev.oarlock.core.Engine;
import dev.oarlock.core.Model;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.graph.Attributes;
import dev.oarlock.core.graph.Graph;
import dev.oarlock.core.graph.ModelSource;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.graph.Value;
import dev.oarlock.core.spi.Extension;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A graph of one node, and the tensors to run it on. */
record Trial(String operator, Attributes attributes, List<List<Tensor>> inputs, int outputs) {
  Trial withAttribute(String name, Object value) {
    return new Trial(operator, attributes.with(name, value), inputs, outputs);
  }

  Trial withInputs(UnaryOperator<Tensor> change) {
    return new Trial(
        operator,
        attributes,
        inputs.stream().map(slot -> slot.stream().map(change).toList()).toList(),
        outputs);
  }

  Trial withSlot(int slot, Tensor tensor) {
    List<List<Tensor>> changed = new ArrayList<>(inputs);
    changed.set(slot, List.of(tensor));
    return new Trial(operator, attributes, changed, outputs);
  }

  Optional<Extension.Definition> definition(Engine engine) {
    return engine.providers().extensions().stream()
        .flatMap(extension -> extension.definitions().stream())
        .filter(definition -> definition.name().equals(operator))
        .max(Comparator.comparingInt(Extension.Definition::rank));
  }

  List<Tensor> run(Engine engine) {
    Map<String, Tensor> feeds = new HashMap<>();
    List<List<Value>> slots = new ArrayList<>();
    for (List<Tensor> slot : inputs) {
      slots.add(new ArrayList<>());
      for (Tensor tensor : slot) {
        slots.getLast().add(Value.named("input" + feeds.size()));
        feeds.put("input" + feeds.size(), tensor);
      }
    }
    List<Value> results =
        IntStream.range(0, outputs).mapToObj(index -> Value.named("output" + index)).toList();
    boolean oneSlot =
        definition(engine).map(definition -> definition.outputs().size() == 1).orElse(true);
    Node node =
        new Node(
            operator,
            slots,
            oneSlot ? List.of(results) : results.stream().map(List::of).toList(),
            attributes,
            List.of());
    Graph graph = new Graph(slots.stream().flatMap(List::stream).toList(), List.of(node), results);
    try (Model model = engine.load(new ModelSource("a test case", graph, List.of(), Map::of))) {
      return model.run(feeds);
    }
  }
}
