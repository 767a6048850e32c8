package dev.oarlock.itests.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.oarlock.core.Engine;
import dev.oarlock.core.Settings;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.graph.ModelSource;
import dev.oarlock.core.graph.Value;
import dev.oarlock.testkit.Answers;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Holds the tuned path of each provider against the plain operators, on seeded random shapes. */
public final class RandomLayers {
  private static final List<String> FOLLOWERS =
      List.of("relu", "hardswish", "sigmoid", "gelu", "relu6", "assign");

  private RandomLayers() {}

  public static void check(int seed, Collection<Settings> targets) {
    Random random = new Random(seed);
    int groups = seed % 4 == 0 ? random.nextInt(2, 40) : seed % 7 == 0 ? 2 : 1;
    int inputs = seed % 4 == 0 ? 1 : random.nextInt(1, 50);
    int outputs = seed % 4 == 0 ? 1 : random.nextInt(1, 90);
    boolean transposed = seed % 5 == 0;
    boolean usual = seed % 3 == 0;
    int height = usual ? List.of(3, 3, 3, 2, 5, 7).get(seed / 3 % 6) : random.nextInt(1, 6);
    int width = usual || random.nextBoolean() ? height : random.nextInt(1, 6);
    Map<String, ?> attributes =
        Map.of(
            "groups",
            groups,
            "strides",
            usual ? List.of(1, 1) : List.of(random.nextInt(1, 3), random.nextInt(1, 4)),
            "dilations",
            List.of(usual ? 1 : random.nextInt(1, 3), 1),
            "paddings",
            List.of(
                random.nextInt(height),
                random.nextInt(height),
                random.nextInt(width),
                random.nextInt(width)));
    Tensor filter =
        transposed
            ? Graphs.random(random, groups * inputs, outputs, height, width)
            : Graphs.random(random, groups * outputs, inputs, height, width);
    Graphs graph = new Graphs();
    Value sums =
        graph.add(
            transposed ? "conv2d_transpose" : "conv2d",
            attributes,
            graph.input("x"),
            Value.literal(filter));
    Value biased =
        graph.add(
            "add", Map.of(), sums, Value.literal(Graphs.random(random, 1, groups * outputs, 1, 1)));
    Value result =
        graph.add(
            "add",
            Map.of(),
            graph.add(FOLLOWERS.get(random.nextInt(FOLLOWERS.size())), Map.of(), biased),
            biased);
    Value pooled =
        graph.add(
            "pool2d",
            Map.of(
                "pooling_type",
                seed % 2 == 0 ? "max" : "avg",
                "strides",
                List.of(2, 2),
                "paddings",
                List.of(1, 1)),
            result,
            Value.literal(Tensor.of(new long[] {3, 3}, 2)));
    ModelSource source = graph.giving(result, pooled);
    Map<String, Tensor> x =
        Map.of(
            "x",
            Graphs.random(
                random,
                random.nextInt(1, 3),
                groups * inputs,
                random.nextInt(9, 20),
                random.nextInt(9, 30)));

    List<Tensor> expected =
        run(Settings.defaults().withOptimize(false).withKernels("scalar"), source, x);
    for (Settings target : targets) {
      assertThat(
              Answers.difference(run(target.withThreads(1 + seed % 3), source, x), expected, 5e-5))
          .as("%s, %s, %s on %s", x, filter, attributes, target.kernels())
          .isEmpty();
    }
  }

  private static List<Tensor> run(
      Settings settings, ModelSource source, Map<String, Tensor> inputs) {
    try (Engine engine = Engine.open(settings)) {
      return engine.load(source).run(inputs);
    }
  }
}
