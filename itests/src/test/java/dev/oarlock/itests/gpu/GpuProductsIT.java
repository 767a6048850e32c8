package dev.oarlock.itests.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.oarlock.core.Engine;
import dev.oarlock.core.Precision;
import dev.oarlock.core.Settings;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.graph.ModelSource;
import dev.oarlock.core.graph.Value;
import dev.oarlock.itests.support.Graphs;
import dev.oarlock.testkit.Answers;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Convolutions and matrix products, in both arithmetics. Small whole numbers multiply exactly in
 * either, so one term out of place shows. On this machine's GPU, or else on the stand-in.
 */
class GpuProductsIT {
  private static final Settings FULL = Settings.defaults().withUseGpu(true);
  private static final Settings FAST = FULL.withPrecision(Precision.FAST);

  /** Of a term's size: each factor is off by 0.64 of its last bit at most. */
  private static final double TF32_BOUND = 1.3e-3;

  /** A real GPU is quick, and takes its larger tiles only for larger products. */
  private static final int SCALE = AnyGpu.IS_REAL ? 8 : 1;

  @AutoClose private static AnyGpu gpu;

  @BeforeAll
  static void openGpu() throws IOException {
    gpu = new AnyGpu();
  }

  static IntStream seeds() {
    return IntStream.range(0, 30 * SCALE);
  }

  private static Tensor whole(Random random, int... shape) {
    Tensor tensor = Graphs.random(random, shape);
    for (int at = 0; at < tensor.size(); at++) {
      tensor.setDouble(at, Math.rint(9 * tensor.getDouble(at)));
    }
    return tensor;
  }

  private static <T> T oneOf(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static List<Tensor> run(Settings settings, ModelSource source, Map<String, Tensor> in) {
    try (Engine engine = Engine.open(settings)) {
      return engine.load(source).run(in);
    }
  }

  private static void assertExact(String what, ModelSource source, Map<String, Tensor> inputs) {
    List<Tensor> expected = run(Settings.defaults().withOptimize(false), source, inputs);
    for (Settings settings : List.of(FULL, FAST, FULL.withOptimize(false))) {
      assertThat(Answers.difference(run(settings, source, inputs), expected, 0))
          .as("%s of %s, %s", what, inputs, settings)
          .isEmpty();
    }
  }

  /** A bias, a residual that is computed apart, and a ReLU. */
  private static Value withEpilogue(Graphs graph, Value sums, Value twin, Tensor bias) {
    Value biased = graph.add("add", Map.of(), sums, Value.literal(bias));
    Value residual = graph.add("abs", Map.of(), twin);
    return graph.add("relu", Map.of(), graph.add("add", Map.of(), biased, residual));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void convolutions(int seed) {
    Random random = new Random(seed * 7919L);
    boolean depthwise = seed % 3 == 0;
    boolean transposed = seed % 5 == 1;
    boolean channelsLast = seed % 7 == 2;
    int groups = depthwise ? random.nextInt(2, 9) : oneOf(random, List.of(1, 1, 2));
    int inputs = depthwise ? 1 : oneOf(random, List.of(1, 3, 4, 10, 16, 24, 36));
    int outputs = depthwise ? oneOf(random, List.of(1, 1, 1, 2)) : random.nextInt(1, 40 * SCALE);
    int height = oneOf(random, depthwise ? List.of(1, 2, 3, 5, 7, 9) : List.of(1, 1, 2, 3));
    int width = random.nextBoolean() ? height : random.nextInt(1, 4);
    boolean sideBySide = transposed && seed % 2 == 1;
    Map<String, ?> attributes =
        Map.of(
            "groups", groups,
            "data_format", channelsLast ? "NHWC" : "NCHW",
            "strides",
                sideBySide
                    ? List.of(height, width)
                    : List.of(random.nextInt(1, 3), random.nextInt(1, 3)),
            "dilations", List.of(1, sideBySide ? 1 : oneOf(random, List.of(1, 1, 2))),
            "paddings", sideBySide ? List.of(0, 0) : List.of(height / 2, width / 2));
    Value filter =
        Value.literal(
            transposed
                ? whole(random, groups * inputs, outputs, height, width)
                : whole(random, groups * outputs, inputs, height, width));
    String operator = transposed ? "conv2d_transpose" : "conv2d";
    Graphs graph = new Graphs();
    Value x = graph.input("x");
    Value twin = graph.add(operator, attributes, x, filter);
    Tensor bias =
        channelsLast ? whole(random, groups * outputs) : whole(random, groups * outputs, 1, 1);
    Value result = withEpilogue(graph, graph.add(operator, attributes, x, filter), twin, bias);
    int count = random.nextInt(1, 2 + SCALE);
    int rows = random.nextInt(6, 14);
    int columns = random.nextInt(6, 14 * SCALE);
    Tensor picture =
        channelsLast
            ? whole(random, count, rows, columns, groups * inputs)
            : whole(random, count, groups * inputs, rows, columns);
    assertExact(operator + attributes + filter, graph.giving(result, twin), Map.of("x", picture));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void batchesOfMatrices(int seed) {
    Random random = new Random(seed * 7919L);
    int unit = seed % 2 == 0 ? 4 : 1;
    int rows = unit * random.nextInt(1, 40 * SCALE / unit);
    int depth = unit * random.nextInt(1, 150 / unit);
    int columns = unit * random.nextInt(1, 40 * SCALE / unit);
    boolean flipX = seed % 5 == 0;
    boolean flipY = seed % 3 == 0;
    Tensor x = whole(random, 2, random.nextInt(1, 3), flipX ? depth : rows, flipX ? rows : depth);
    Tensor y = whole(random, 2, 1, flipY ? columns : depth, flipY ? depth : columns);
    Map<String, ?> attributes = Map.of("transpose_x", flipX, "transpose_y", flipY);
    Graphs graph = new Graphs();
    Value product = graph.add("matmul", attributes, graph.input("x"), graph.input("y"));
    assertExact("matmul" + attributes, graph.giving(product), Map.of("x", x, "y", y));
  }

  /**
   * The shapes are those at which the small stand-in takes each tile. The first splits its depth.
   */
  @ParameterizedTest
  @CsvSource({
    "1, 1500, 33, 32x32x64",
    "15, 16, 2000, 16x128x16",
    "31, 48, 2000, 32x128x16",
    "63, 48, 1500, 64x128x16",
    "63, 256, 500, 64x64x32",
    "250, 128, 500, 128x128x16"
  })
  void linearLayers(int rows, int depth, int columns, String tile) {
    List<String> functions = List.of("float32_" + tile, "tf32_" + tile);
    gpu.standIn().ifPresent(driver -> functions.forEach(function -> driver.set(function, 0)));
    for (int factor : IntStream.of(1, SCALE).distinct().toArray()) {
      Random random = new Random(rows);
      Graphs graph = new Graphs();
      Value weights = Value.literal(whole(random, depth, columns * factor));
      Value sums = graph.add("matmul", Map.of(), graph.input("x"), weights);
      Value result = withEpilogue(graph, sums, graph.input("y"), whole(random, columns * factor));
      assertExact(
          "a layer",
          graph.giving(result),
          Map.of(
              "x", whole(random, rows * factor, depth),
              "y", whole(random, rows * factor, columns * factor)));
    }
    gpu.standIn().ifPresent(driver -> assertThat(functions).map(driver::get).doesNotContain(0L));
  }

  private static Tensor product(Settings settings, Tensor x, Tensor weights) {
    Graphs graph = new Graphs();
    Value sums = graph.add("matmul", Map.of(), graph.input("x"), Value.literal(weights));
    return run(settings, graph.giving(sums), Map.of("x", x)).getFirst();
  }

  @Test
  void fastRoundsEachFactorWithoutBiasAndKeepsTheRangeOfFloat32() {
    Random random = new Random(0);
    Tensor x = Graphs.random(random, 200, 1);
    Tensor weights = Graphs.random(random, 1, 200);
    for (int at = 0; at < x.size(); at++) {
      x.setDouble(at, Math.pow(10, 30 * x.getDouble(at)));
      weights.setDouble(at, Math.pow(10, 5 * weights.getDouble(at)));
    }
    Tensor found = product(FAST, x, weights);
    double[] errors = new double[found.size()];
    for (int at = 0; at < errors.length; at++) {
      errors[at] = found.getDouble(at) / x.getDouble(at / 200) / weights.getDouble(at % 200) - 1;
    }
    var statistics = Arrays.stream(errors).summaryStatistics();
    assertThat(statistics.getMin()).isGreaterThan(-TF32_BOUND);
    assertThat(statistics.getMax()).isLessThan(TF32_BOUND);
    assertThat(statistics.getAverage()).isBetween(-TF32_BOUND / 20, TF32_BOUND / 20);
  }

  @ParameterizedTest
  @CsvSource({"3, false", "7, false", "8, true"})
  void fastRoundsAConvolutionOnlyFrom64Terms(int inputs, boolean rounds) {
    Random random = new Random(0);
    Graphs graph = new Graphs();
    Value filter = Value.literal(Graphs.random(random, 8, inputs, 3, 3));
    ModelSource source = graph.giving(graph.add("conv2d", Map.of(), graph.input("x"), filter));
    Map<String, Tensor> x = Map.of("x", Graphs.random(random, 1, inputs, 8, 8));
    assumeTrue(hasTensorCores(), "skipped: this GPU has no TF32");
    assertThat(Answers.difference(run(FAST, source, x), run(FULL, source, x), 0).isPresent())
        .isEqualTo(rounds);
  }

  private static boolean hasTensorCores() {
    Tensor third = Tensor.of(new float[] {1 / 3f}, 1, 1);
    return product(FAST, third, Tensor.of(new float[] {1}, 1, 1)).toFloatArray()[0] != 1 / 3f;
  }

  @Test
  void whatIsNotFiniteReachesItsOwnRowAlone() {
    float lowestBitOnly = Float.intBitsToFloat(0x7f800001);
    Tensor x = Tensor.of(new float[] {lowestBitOnly, 1, Float.NEGATIVE_INFINITY, 1, 2, 3}, 3, 2);
    for (Settings settings : List.of(FULL, FAST)) {
      assertThat(product(settings, x, Tensor.of(new float[] {1, 2}, 2, 1)).toFloatArray())
          .containsExactly(Float.NaN, Float.NEGATIVE_INFINITY, 8);
    }
  }
}
