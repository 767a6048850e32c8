package dev.oarlock.itests.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.CancelledException;
import dev.oarlock.core.Engine;
import dev.oarlock.core.Model;
import dev.oarlock.core.Profiler;
import dev.oarlock.core.ServiceUnavailableException;
import dev.oarlock.core.Settings;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.UnsupportedOperatorException;
import dev.oarlock.core.graph.Value;
import dev.oarlock.itests.support.Cases;
import dev.oarlock.itests.support.Checkout;
import dev.oarlock.itests.support.Digits;
import dev.oarlock.itests.support.Graphs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class ModelTest {
  private final Engine engine = Engine.open(Settings.defaults().withThreads(3));

  @AfterEach
  void closeEngine() {
    engine.close();
  }

  @Test
  void runsTheExampleInBothFormats() {
    Digits.assertRuns(engine, Checkout.DIGITS);
    Digits.assertRuns(engine, Checkout.DIGITS_PDMODEL.resolve("inference.pdmodel"));
  }

  @Test
  void fusesEachConvolutionWithWhatFollows() {
    List<String> steps = new ArrayList<>();
    engine
        .load(Checkout.DIGITS)
        .run(Digits.input(), (operator, operands, flops, nanos) -> steps.add(operator));
    assertThat(steps)
        .containsExactly(
            "conv3x3+bias+relu",
            "conv3x3+bias+relu",
            "depthwise3x3+bias+relu",
            "conv1x1+bias+relu",
            "max_pool",
            "to_plain",
            "linear+bias",
            "softmax");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void manyThreadsGetTheAnswersOfOne(boolean virtual) throws Exception {
    Model shared = engine.load(Checkout.DIGITS);
    List<Callable<Boolean>> runs = new ArrayList<>();
    try (Engine single = Engine.open(Settings.defaults().withThreads(1))) {
      Model alone = single.load(Checkout.DIGITS);
      for (int run = 0; run < 200; run++) {
        Map<String, Tensor> input =
            Map.of("image", Graphs.random(new Random(run), 1 + run % 90, 1, 8, 8));
        Tensor expected = alone.run(input).getFirst();
        runs.add(() -> shared.run(input).getFirst().contentEquals(expected));
      }
    }
    try (ExecutorService threads =
        virtual ? Executors.newVirtualThreadPerTaskExecutor() : Executors.newFixedThreadPool(8)) {
      assertThat(threads.invokeAll(runs)).allMatch(Future::resultNow);
    }
  }

  @Test
  void aRunThatHasBegunSurvivesClosing() {
    Model model = engine.load(Checkout.DIGITS);
    Digits.assertRight(
        model.run(Digits.input(), (operator, operands, flops, nanos) -> engine.close()));
    assertThatThrownBy(() -> model.run(Digits.input()))
        .isInstanceOf(ServiceUnavailableException.class)
        .hasMessage("the model is closed");
  }

  @Test
  void interruptingCancelsAnEndlessLoop() {
    Path loop = Cases.named("loop/pir");
    Map<String, Tensor> inputs = new HashMap<>(Cases.inputs(loop));
    inputs.put("steps", Tensor.of(new long[] {Long.MAX_VALUE}, 1));
    AtomicInteger steps = new AtomicInteger();
    Profiler interrupter =
        (operator, operands, flops, nanos) -> {
          if (steps.incrementAndGet() == 100) {
            Thread.currentThread().interrupt();
          }
        };
    assertThatThrownBy(() -> engine.load(loop).run(inputs, interrupter))
        .isInstanceOf(CancelledException.class);
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void refusesInputsThatDoNotFit() {
    Model model = engine.load(Checkout.DIGITS);
    Map<String, Map<String, Tensor>> wrong =
        Map.of(
            "the model has no input 'x'; its inputs are [image]",
                Map.of("x", Tensor.of(new float[64], 1, 1, 8, 8)),
            "input 'image' is missing", Map.of(),
            "input 'image' has type float64",
                Map.of("image", Tensor.of(new double[64], 1, 1, 8, 8)),
            "input 'image' has rank 2", Map.of("image", Tensor.of(new float[64], 8, 8)),
            "found 2 channels, where 1 are expected",
                Map.of("image", Tensor.of(new float[128], 1, 2, 8, 8)));
    wrong.forEach(
        (message, inputs) ->
            assertThatThrownBy(() -> model.run(inputs))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message));
    assertThat(model.run(Map.of("image", Tensor.of(new float[0], 0, 1, 8, 8))).getFirst().shape())
        .containsExactly(0, 10);
  }

  @Test
  void namesAllThatIsUnsupportedAtOnce() {
    Graphs graph = new Graphs();
    Value odd =
        graph.add(
            "dropout",
            Map.of("mode", "sideways"),
            graph.add("second", Map.of(), graph.add("first", Map.of(), graph.input("x"))));
    assertThatThrownBy(() -> engine.load(graph.giving(odd)))
        .isInstanceOf(UnsupportedOperatorException.class)
        .hasMessageContainingAll("first:", "second:", "mode is 'sideways'");
  }
}
