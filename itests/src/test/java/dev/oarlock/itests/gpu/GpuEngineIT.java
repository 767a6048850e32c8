package dev.oarlock.itests.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.oarlock.core.CancelledException;
import dev.oarlock.core.Engine;
import dev.oarlock.core.LimitExceededException;
import dev.oarlock.core.Model;
import dev.oarlock.core.Precision;
import dev.oarlock.core.ServiceUnavailableException;
import dev.oarlock.core.Settings;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.graph.ModelSource;
import dev.oarlock.core.graph.Value;
import dev.oarlock.core.spi.Gpu;
import dev.oarlock.core.spi.GpuCommand;
import dev.oarlock.itests.support.Checkout;
import dev.oarlock.itests.support.Digits;
import dev.oarlock.itests.support.Graphs;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the engine asks of the driver, and how it takes its failures. On the stand-in. */
class GpuEngineIT {
  private static final Settings ON = Settings.defaults().withUseGpu(true);
  private static final int LAUNCH_OUT_OF_RESOURCES = 701;
  private static StandIn driver;
  private final Engine engine = Engine.open(ON);

  @BeforeAll
  static void loadDriver() throws IOException {
    driver = new StandIn(StandInBuild.library());
  }

  @AfterEach
  void closingFreesEverything() {
    engine.close();
    assertThat(List.of(driver.get("bytes"), driver.get("handles"))).containsExactly(0L, 0L);
  }

  @Test
  void aWarmRunIsOneGraphAndOneWait() {
    Model model = engine.load(Checkout.DIGITS);
    model.run(Digits.input());
    model.run(Digits.input());
    List<String> calls =
        List.of(
            "cuGraphLaunch",
            "cuStreamQuery",
            "cuLaunchKernel",
            "cuMemAlloc_v2",
            "cuMemcpyHtoDAsync_v2");
    calls.forEach(call -> driver.set(call, 0));
    Digits.assertRight(model.run(Digits.input()));
    assertThat(calls).map(driver::get).containsExactly(1L, 1L, 0L, 0L, 0L);
  }

  @Test
  @SuppressWarnings("deprecation")
  void theDeprecatedScopeWaitsOnceAndRestoresTheModeAlsoOnAnException() {
    try (Gpu.Backend backend = engine.providers().all(Gpu.class).getFirst().open(ON);
        Gpu.Queue queue = backend.newQueue()) {
      queue.reserve(4, 4);
      List<GpuCommand> good =
          List.of(new GpuCommand.Copy(true, host -> host.asSlice(0, 4), device -> device));
      List<GpuCommand> bad =
          List.of(new GpuCommand.Copy(true, host -> host.asSlice(0, 4), device -> device + 4));
      driver.set("cuStreamQuery", 0);
      assertThatThrownBy(
              () -> {
                try (var _ = queue.asynchronously()) {
                  queue.submit(good);
                  queue.submit(good);
                  queue.submit(bad);
                }
              })
          .isInstanceOf(ServiceUnavailableException.class);
      assertThat(driver.get("cuStreamQuery")).isOne();
      queue.submit(good);
      assertThat(driver.get("cuStreamQuery")).isEqualTo(2);
    }
  }

  @ParameterizedTest
  @CsvSource({"FULL, 90, false", "FAST, 75, false", "FAST, 80, true"})
  void onlyFastRoundsAndOnlyOnADeviceWithTf32(Precision precision, int capability, boolean rounds) {
    Graphs graph = new Graphs();
    Value one = Value.literal(Tensor.of(new float[] {1}, 1, 1));
    ModelSource source = graph.giving(graph.add("matmul", Map.of(), graph.input("x"), one));
    driver.set("capability", capability);
    try (Engine chosen = Engine.open(ON.withPrecision(precision))) {
      Tensor third = Tensor.of(new float[] {1 / 3f}, 1, 1);
      float found = chosen.load(source).run(Map.of("x", third)).getFirst().toFloatArray()[0];
      assertThat(found != 1 / 3f).isEqualTo(rounds);
    } finally {
      driver.set("capability", 90);
    }
  }

  @Test
  void aFullDeviceOrAFailedLaunchLeavesTheModelUsable() {
    Model model = engine.load(Checkout.DIGITS);
    Digits.assertRight(model.run(Digits.input()));
    Map<String, Tensor> many = Map.of("image", Tensor.of(new float[64 * 5000], 5000, 1, 8, 8));
    driver.set("capacity", 8 << 20);
    assertThatThrownBy(() -> model.run(many))
        .isInstanceOf(LimitExceededException.class)
        .hasMessageStartingWith("the GPU is out of memory");
    driver.set("capacity", 1 << 30);
    Digits.assertRight(model.run(Digits.input()));

    // The second run of a plan is the one that is recorded.
    Map<String, Tensor> input = Digits.input();
    driver.set("failing", LAUNCH_OUT_OF_RESOURCES);
    assertThatThrownBy(() -> model.run(input))
        .isInstanceOf(ServiceUnavailableException.class)
        .hasMessageContaining("cannot launch a kernel");
    driver.set("failing", 0);
    Digits.assertRight(model.run(input));
  }

  @Test
  void aWaitEndsAtAnInterruptAndTheNextRunIsRight() throws Exception {
    Model model = engine.load(Checkout.DIGITS);
    BlockingQueue<Throwable> ending = new ArrayBlockingQueue<>(1);
    Map<String, Tensor> blank = Map.of("image", Tensor.of(new float[64], 1, 1, 8, 8));
    driver.stalled(() -> ending.add(catchThrowable(() -> model.run(blank)))).cancel(true);
    assertThat(ending.take()).isInstanceOf(CancelledException.class);
    driver.set("stalled", 0);
    Digits.assertRight(model.run(Digits.input()));
  }

  @Test
  void aWaitEndsAtTheTimeLimit() {
    Graphs graph = new Graphs();
    try (Engine hasty = Engine.open(ON.withOptimize(false).withTimeLimit(Duration.ofMillis(300)))) {
      Model model = hasty.load(graph.giving(graph.add("exp", Map.of(), graph.input("x"))));
      driver.set("stalled", 1);
      assertThatThrownBy(() -> model.run(Map.of("x", Tensor.of(new float[1], 1))))
          .isInstanceOf(LimitExceededException.class)
          .hasMessageContaining("time_limit");
    } finally {
      driver.set("stalled", 0);
    }
  }

  @Test
  void pinnedMemoryCountsAgainstTheLimitUntilItIsGivenBack() {
    Graphs graph = new Graphs();
    ModelSource source = graph.giving(graph.add("abs", Map.of(), graph.input("x")));
    Map<String, Tensor> input = Map.of("x", Tensor.of(new float[200_000], 200_000));
    try (Engine tight = Engine.open(ON.withMemoryLimit(1 << 20))) {
      Model first = tight.load(source);
      Model second = tight.load(source);
      first.run(input);
      assertThatThrownBy(() -> second.run(input)).hasMessageContaining("memory_limit");
      first.close();
      assertThat(second.run(input).getFirst().size()).isEqualTo(200_000);
    }
  }

  @Test
  void virtualThreadsShareAModel() throws InterruptedException {
    Model model = engine.load(Checkout.DIGITS);
    Callable<List<Tensor>> run = () -> model.run(Digits.input());
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      assertThat(threads.invokeAll(Collections.nCopies(16, run)))
          .allSatisfy(answer -> Digits.assertRight(answer.get()));
    }
  }
}
