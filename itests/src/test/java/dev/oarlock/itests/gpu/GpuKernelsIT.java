package dev.oarlock.itests.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.oarlock.core.Engine;
import dev.oarlock.core.Model;
import dev.oarlock.core.Placement;
import dev.oarlock.core.Settings;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.graph.ModelSource;
import dev.oarlock.core.graph.Value;
import dev.oarlock.itests.support.Cases;
import dev.oarlock.itests.support.Checkout;
import dev.oarlock.itests.support.Digits;
import dev.oarlock.itests.support.Graphs;
import dev.oarlock.itests.support.RandomLayers;
import dev.oarlock.testkit.Answers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The kernels' answers, and what runs where. On this machine's GPU, or else on the stand-in. */
class GpuKernelsIT {
  private static final Settings ON = Settings.defaults().withUseGpu(true);
  @AutoClose static AnyGpu gpu;
  @AutoClose private final Engine engine = Engine.open(ON);

  @BeforeAll
  static void openGpu() throws IOException {
    gpu = new AnyGpu();
  }

  static List<Path> cases() {
    return Cases.ALL;
  }

  @ParameterizedTest
  @MethodSource("cases")
  void givesPaddlesAnswers(Path folder) {
    Cases.check(folder, ON);
    Cases.check(folder, ON.withOptimize(false));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 15, 20, 35})
  void randomLayersAgreeWithTheCpu(int seed) {
    RandomLayers.check(seed, List.of(ON));
  }

  @Test
  void aResidualMayBeLargerThanItsProduct() {
    Random random = new Random(0);
    Graphs graph = new Graphs();
    Value sums =
        graph.add(
            "matmul", Map.of(), graph.input("x"), Value.literal(Graphs.random(random, 150, 70)));
    Value biased = graph.add("add", Map.of(), sums, Value.literal(Graphs.random(random, 70)));
    ModelSource source =
        graph.giving(
            graph.add("relu", Map.of(), graph.add("add", Map.of(), graph.input("y"), biased)));
    Map<String, Tensor> inputs =
        Map.of("x", Graphs.random(random, 67, 150), "y", Graphs.random(random, 2, 67, 1));
    try (Engine cpu = Engine.open(Settings.defaults())) {
      assertThat(
              Answers.difference(
                  engine.load(source).run(inputs), cpu.load(source).run(inputs), 1e-5))
          .isEmpty();
    }
  }

  private static List<String> steps(Model model, Map<String, Tensor> inputs) {
    List<String> steps = new ArrayList<>();
    model.run(inputs, (operator, operands, flops, nanos) -> steps.add(operator));
    return steps;
  }

  @Test
  void theExampleRunsWhollyOnTheDevice() {
    Digits.assertRuns(engine, Checkout.DIGITS_PDMODEL);
    assertThat(steps(engine.load(Checkout.DIGITS), Digits.input()))
        .containsExactly(
            "copy to gpu",
            "gpu conv2d+affine+relu",
            "gpu conv2d+affine+relu",
            "gpu depthwise_conv2d+affine+relu",
            "gpu conv2d+affine+relu",
            "gpu pool2d",
            "gpu matmul+affine",
            "gpu softmax",
            "copy from gpu");
  }

  @ParameterizedTest
  @CsvSource({"ppocr_v2_cls, 48, 192", "ppocr_v6_small_det, 32, 64", "ppocr_v6_small_rec, 48, 32"})
  void realModelsRunWhollyOnTheDevice(String name, int height, int width) {
    Path folder = Checkout.shared("models/" + name);
    Map<String, Tensor> input = Map.of("x", Graphs.random(new Random(0), 1, 3, height, width));
    List<String> steps = new ArrayList<>();
    List<Tensor> found =
        engine.load(folder).run(input, (operator, operands, flops, nanos) -> steps.add(operator));
    assertThat(steps)
        .filteredOn(step -> !step.startsWith("gpu "))
        .containsExactly("copy to gpu", "copy from gpu");
    assertThat(engine.inspect(folder).placement().orElseThrow().onCpu()).isEmpty();
    try (Engine cpu = Engine.open(Settings.defaults())) {
      assertThat(Answers.difference(found, cpu.load(folder).run(input), 1e-4)).isEmpty();
    }
  }

  /** Embeddings are looked up on the host, before anything is copied. */
  @ParameterizedTest
  @ValueSource(strings = {"pir", "pdmodel"})
  void aBertIsCopiedBackOnlyAtItsEnd(String format) {
    Path folder = Checkout.shared("zoo/ernie_cls_" + format);
    Model model = engine.load(folder);
    Map<String, Tensor> inputs = new HashMap<>();
    model
        .inputs()
        .forEach(input -> inputs.put(input.name(), Tensor.of(new long[] {1, 0, 1, 1, 0}, 1, 5)));
    assertThat(steps(model, inputs)).containsOnlyOnce("copy from gpu").endsWith("copy from gpu");
    try (Engine cpu = Engine.open(Settings.defaults())) {
      assertThat(Answers.difference(model.run(inputs), cpu.load(folder).run(inputs), 1e-4))
          .isEmpty();
    }
  }

  @Test
  void aMaskIsMadeOnTheHostAndACastThatChangesNothingStaysOnTheDevice() {
    Graphs graph = new Graphs();
    Value ids = graph.add("cast", Map.of("dtype", "int64"), graph.input("x"));
    Value column =
        graph.add("unsqueeze", Map.of(), ids, Value.literal(Tensor.of(new long[] {1}, 1)));
    Value mask = graph.add("exp", Map.of(), graph.add("cast", Map.of("dtype", "float32"), column));
    Model model =
        engine.load(
            graph.giving(
                graph.add("log", Map.of(), graph.add("cast", Map.of("dtype", "float32"), mask))));
    assertThat(steps(model, Map.of("x", Tensor.of(new float[] {1, 0}, 2))))
        .containsExactly("cast", "cast", "copy to gpu", "gpu exp", "gpu log", "copy from gpu");
  }

  /** Rows of these lengths start and end at every alignment. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 33, 70})
  void vectorLoadsMeetTheEndsOfRows(int length) {
    Random random = new Random(length);
    Graphs graph = new Graphs();
    Value x = graph.input("x");
    Value row = Value.literal(Graphs.random(random, length));
    Value last = Value.literal(Tensor.of(new long[] {-1}, 1));
    ModelSource source =
        graph.giving(
            graph.add("tanh", Map.of(), x),
            graph.add("subtract", Map.of(), row, x),
            graph.add("multiply", Map.of(), x, graph.add("max", Map.of("keepdim", true), x, last)),
            graph.add("softmax", Map.of(), x),
            graph.add("softmax", Map.of("axis", 1), x),
            graph.add("layer_norm", Map.of("begin_norm_axis", 2), x, row, row),
            graph.add("sum", Map.of(), x, Value.literal(Tensor.of(new long[] {0, 2}, 2))),
            graph.add("transpose", Map.of("perm", List.of(1, 0, 2)), x),
            graph.add("matmul", Map.of("transpose_x", true), x, x),
            graph.add("matmul", Map.of("transpose_y", true), x, x));
    Map<String, Tensor> input = Map.of("x", Graphs.random(random, 3, 5, length));
    try (Engine cpu = Engine.open(Settings.defaults())) {
      assertThat(
              Answers.difference(engine.load(source).run(input), cpu.load(source).run(input), 1e-5))
          .isEmpty();
    }
  }

  @Test
  void aBiasThatComesFirstCancelsExactly() {
    Graphs graph = new Graphs();
    Value scaled =
        graph.add(
            "scale",
            Map.of("bias", -16777215.0, "bias_after_scale", false),
            graph.input("x"),
            Value.literal(Tensor.of(new float[] {0.3f}, 1)));
    assertThat(
            engine
                .load(graph.giving(scaled))
                .run(Map.of("x", Tensor.of(new float[] {16777216}, 1)))
                .getFirst()
                .toFloatArray())
        .containsExactly(0.3f);
  }

  @Test
  void aDetectorsSuppressionFallsBackToTheCpu() {
    Path detector = Cases.named("detector/pir");
    Placement placement = engine.inspect(detector).placement().orElseThrow();
    assertThat(placement.onCpu()).containsOnlyKeys("yolo_box", "multiclass_nms3");
    assertThat(placement.onDevice()).containsKey("conv2d");
    assertThat(steps(engine.load(detector), Cases.inputs(detector)))
        .containsSubsequence(
            "gpu conv2d",
            "copy from gpu",
            "yolo_box",
            "multiclass_nms3",
            "copy to gpu",
            "gpu scale");
    Cases.check(detector, ON);
  }

  @Test
  void anOperatorWithoutAKernelRunsOnTheCpuAndTheRestStays() {
    Graphs graph = new Graphs();
    Value positive = graph.add("relu", Map.of(), graph.input("x"));
    Value running =
        graph.add(
            "cumsum",
            Map.of(),
            graph.add("exp", Map.of(), positive),
            Value.literal(Tensor.of(new long[] {0})));
    Model model = engine.load(graph.giving(graph.add("add", Map.of(), running, positive)));
    Map<String, Tensor> input = Map.of("x", Tensor.of(new float[] {-1, -2, -3}, 3));
    assertThat(steps(model, input))
        .containsExactly(
            "copy to gpu",
            "gpu relu",
            "gpu exp",
            "copy from gpu",
            "cumsum",
            "copy to gpu",
            "gpu add",
            "copy from gpu");
    assertThat(model.run(input).getFirst().toFloatArray()).containsExactly(1, 2, 3);
  }
}
