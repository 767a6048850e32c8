package dev.oarlock.itests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.oarlock.core.Engine;
import dev.oarlock.core.Precision;
import dev.oarlock.core.Settings;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.graph.Value;
import dev.oarlock.itests.support.Graphs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Layers that pass narrow rows to each other give what they give one by one. */
class HandoverTest {
  private static final int CHANNELS = 72;
  private static final int HEIGHT = 90;
  private static final int WIDTH = 50;

  private final Random random = new Random(0);
  private final Graphs graph = new Graphs();
  private final List<Value> layers = new ArrayList<>();

  private Value convolve(Value x, int outputs, int inputs, int side, int groups) {
    Value filter = Value.literal(Graphs.random(random, outputs, inputs / groups, side, side));
    Map<String, ?> window = Map.of("paddings", List.of(side / 2, side / 2), "groups", groups);
    layers.add(graph.add("conv2d", window, x, filter));
    return layers.getLast();
  }

  /** It needs the whole picture, and so ends a stack. */
  private Value pooled(Value x) {
    Map<String, ?> whole = Map.of("pooling_type", "avg", "adaptive", true);
    return graph.add("pool2d", whole, x, Value.literal(Tensor.of(new long[] {1, 1}, 2)));
  }

  /** The last layer adds a tensor that nothing reads after it, and so may overwrite that. */
  @ParameterizedTest
  @CsvSource({"auto, 1, 0", "auto, 2, 0", "auto, 1, NaN", "auto, 2, Infinity", "scalar, 1, NaN"})
  void alsoWhereAPixelCannotBeNarrowed(String kernels, int threads, float poison) {
    Value shortcut = convolve(graph.input("y"), CHANNELS, 3, 3, 1);
    Value x =
        graph.add(
            "multiply",
            Map.of(),
            convolve(graph.input("x"), CHANNELS, CHANNELS, 1, 1),
            pooled(shortcut));
    layers.add(x);
    x = convolve(x, CHANNELS, CHANNELS, 3, CHANNELS);
    x = convolve(x, 2 * CHANNELS, CHANNELS, 1, 1);
    x = convolve(x, CHANNELS, 2 * CHANNELS, 1, 1);
    Value sum = graph.add("add", Map.of(), x, shortcut);
    Value mean = pooled(sum);
    layers.addAll(List.of(mean, sum));
    Tensor picture = Graphs.random(random, 1, CHANNELS, HEIGHT, WIDTH);
    picture.setDouble((HEIGHT - 9) * WIDTH, poison);
    Map<String, Tensor> inputs =
        Map.of("x", picture, "y", Graphs.random(random, 1, 3, HEIGHT, WIDTH));
    Settings settings =
        Settings.defaults().withKernels(kernels).withThreads(threads).withPrecision(Precision.FAST);
    List<String> steps = new ArrayList<>();
    try (Engine engine = Engine.open(settings)) {
      float[] stacked =
          engine
              .load(graph.giving(sum, mean))
              .run(inputs, (step, _, _, _) -> steps.add(step))
              .getFirst()
              .toFloatArray();
      float[] single =
          engine
              .load(graph.giving(layers.toArray(Value[]::new)))
              .run(inputs)
              .getLast()
              .toFloatArray();
      assertThat(steps).anyMatch(step -> step.matches(".*depthwise.* > conv1x1.* > conv1x1.*add"));
      // The neighbours of a pixel that is not finite are multiplied in float32, a chunk at a time.
      float tolerance = poison == 0 ? 0 : 0.05f;
      for (int at = 0; at < single.length; at++) {
        if (Float.compare(stacked[at], single[at]) != 0) {
          assertThat(Math.abs(stacked[at] - single[at])).as("at %d", at).isLessThan(tolerance);
        }
      }
    }
  }
}
