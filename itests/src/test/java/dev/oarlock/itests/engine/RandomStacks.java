package dev.oarlock.itests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.oarlock.core.Engine;
import dev.oarlock.core.Settings;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.graph.Value;
import dev.oarlock.itests.support.Graphs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Random chains of layers on pictures large enough to be passed on a few rows at a time. */
final class RandomStacks {
  private RandomStacks() {}

  static void check(int seed) {
    Random random = new Random(seed);
    Graphs graph = new Graphs();
    int channels = seed % 2 == 0 ? 3 : 20;
    Map<String, Tensor> input =
        Map.of(
            "x",
            Graphs.random(
                random,
                1 + seed % 3 / 2,
                channels,
                random.nextInt(150, 200),
                random.nextInt(110, 140)));
    List<Value> outputs = new ArrayList<>(List.of(graph.input("x")));
    for (int layer = 0; layer < 4; layer++) {
      int kind = layer == 0 ? 0 : random.nextInt(5);
      int next = kind == 1 || kind == 2 ? channels : random.nextInt(17, 34);
      outputs.add(layer(graph, random, kind, outputs.getLast(), channels, next));
      channels = next;
    }
    List<String> steps = new ArrayList<>();
    try (Engine engine = Engine.open(Settings.defaults().withThreads(1 + seed % 3))) {
      Tensor stacked =
          engine
              .load(graph.giving(outputs.getLast()))
              .run(input, (operator, _, _, _) -> steps.add(operator))
              .getFirst();
      // What is fetched must exist as a whole, so nothing is stacked here.
      Tensor single = engine.load(graph.giving(outputs.toArray(Value[]::new))).run(input).getLast();
      assertThat(stacked.contentEquals(single)).as("%s", steps).isTrue();
      assertThat(seed % 3 != 0 || steps.stream().anyMatch(step -> step.contains(" > ")))
          .as("some of %s are stacked", steps)
          .isTrue();
    }
  }

  private static Value layer(
      Graphs graph, Random random, int kind, Value x, int inputs, int outputs) {
    int size = kind == 3 ? 1 : random.nextInt(2, 6);
    Map<String, Object> window = new HashMap<>();
    window.put("strides", List.of(random.nextInt(4) == 0 ? 2 : 1, 1));
    window.put("paddings", List.of(random.nextInt(size), random.nextInt(size), size / 2, size / 2));
    window.put("groups", kind == 1 ? inputs : 1);
    return switch (kind) {
      case 2 ->
          graph.add("pool2d", window, x, Value.literal(Tensor.of(new long[] {size, size}, 2)));
      case 4 ->
          graph.add(
              "conv2d_transpose",
              Map.of("strides", List.of(2, 1)),
              x,
              Value.literal(Graphs.random(random, inputs, outputs, 2, 1)));
      default ->
          graph.add(
              "conv2d",
              window,
              x,
              Value.literal(Graphs.random(random, outputs, kind == 1 ? 1 : inputs, size, size)));
    };
  }
}
