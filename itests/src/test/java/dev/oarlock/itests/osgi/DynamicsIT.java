package dev.oarlock.itests.osgi;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.oarlock.core.Engine;
import dev.oarlock.core.EngineFactory;
import dev.oarlock.core.Model;
import dev.oarlock.core.ServiceUnavailableException;
import dev.oarlock.core.Settings;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.UnsupportedOperatorException;
import dev.oarlock.core.graph.ModelSource;
import dev.oarlock.core.graph.Value;
import dev.oarlock.itests.support.Checkout;
import dev.oarlock.itests.support.Graphs;
import dev.oarlock.itests.support.OperatorBundles;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.inject.Inject;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.CoreOptions;
import org.ops4j.pax.exam.Option;
import org.ops4j.pax.exam.junit.PaxExam;
import org.ops4j.pax.exam.spi.reactors.ExamReactorStrategy;
import org.ops4j.pax.exam.spi.reactors.PerClass;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.wiring.BundleWiring;
import org.osgi.framework.wiring.FrameworkWiring;
import org.osgi.service.cm.ConfigurationAdmin;

/** Bundles and configurations that come and go under running models. */
@RunWith(PaxExam.class)
@ExamReactorStrategy(PerClass.class)
public class DynamicsIT {
  private static final Map<String, Tensor> ONE =
      Map.of("x", Tensor.of(new float[] {1}, 1, 1, 1, 1));

  @Inject BundleContext context;
  @Inject EngineFactory engines;

  @Configuration
  public Option[] options() throws Exception {
    String times = "@Operator(name = \"times\", cpuOnly = true)";
    Map<String, Path> jars =
        Map.of(
            "twice", OperatorBundles.build("times", 1, times, "2 * x"),
            "thrice", OperatorBundles.build("times", 2, times, "3 * x"),
            "snake",
                OperatorBundles.build(
                    "snake", 1, "@Operator(name = \"snake\", cpuOnly = true)", "x"),
            "override",
                OperatorBundles.build("override", 1, "@KernelFor(name = \"relu\")", "x + 100"));
    return Container.with(
        "cpu",
        jars.entrySet().stream()
            .map(
                jar ->
                    CoreOptions.systemProperty("jar." + jar.getKey())
                        .value(jar.getValue().toString()))
            .toArray(Option[]::new));
  }

  private static InputStream jar(String name) throws IOException {
    return Files.newInputStream(Path.of(System.getProperty("jar." + name)));
  }

  private Bundle start(String name) throws IOException, BundleException {
    Bundle bundle = context.installBundle(name, jar(name));
    bundle.start();
    return bundle;
  }

  private static ModelSource convolutionThen(String operator) {
    Graphs graph = new Graphs();
    Value filter = Value.literal(Tensor.of(new float[] {5}, 1, 1, 1, 1));
    return graph.giving(
        graph.add(operator, Map.of(), graph.add("conv2d", Map.of(), graph.input("x"), filter)));
  }

  private static long answer(Model model) {
    return model.run(ONE).getFirst().getLong(0);
  }

  @Test
  public void aModelBecomesReadyWhenItsOperatorArrives() throws Exception {
    try (Engine engine = engines.open(Settings.defaults())) {
      Model model = engine.loadWaiting(Checkout.EXAMPLES.resolve("custom-op/model"));
      assertTrue(model.whyNotReady().orElseThrow().startsWith("snake: "));
      assertFalse(model.awaitReady(Duration.ofMillis(10)));
      FutureTask<Boolean> ready = new FutureTask<>(() -> model.awaitReady(Duration.ofMinutes(1)));
      Thread.startVirtualThread(ready);
      Bundle snake = start("snake");
      assertTrue(ready.get());
      snake.uninstall();
      Map<String, Tensor> input = Map.of("x", Tensor.of(new float[6], 1, 6));
      assertThrows(UnsupportedOperatorException.class, () -> model.run(input));
    }
  }

  @Test
  public void anOverrideIsNotFusedAwayAndLeavesNoTrace() throws Exception {
    try (Engine engine = engines.open(Settings.defaults())) {
      Model model = engine.load(convolutionThen("relu"));
      assertEquals(5, answer(model));
      Bundle override = start("override");
      assertEquals(105, answer(model));
      override.uninstall();
      assertEquals(5, answer(model));
    }
  }

  @Test
  public void fiftyUpdatesUnderLoadGiveOnlyCleanAnswers() throws Exception {
    Bundle bundle = start("twice");
    Set<Long> answers = ConcurrentHashMap.newKeySet();
    AtomicBoolean done = new AtomicBoolean();
    List<WeakReference<ClassLoader>> loaders = new ArrayList<>();
    try (Engine engine = engines.open(Settings.defaults());
        ExecutorService threads = Executors.newFixedThreadPool(4)) {
      Model model = engine.load(convolutionThen("times"));
      List<Future<?>> load =
          IntStream.range(0, 4)
              .<Future<?>>mapToObj(thread -> threads.submit(() -> hammer(model, answers, done)))
              .toList();
      try {
        for (int update = 1; update <= 50; update++) {
          loaders.add(new WeakReference<>(bundle.adapt(BundleWiring.class).getClassLoader()));
          bundle.update(jar(update % 2 == 0 ? "twice" : "thrice"));
          context.getBundle(0).adapt(FrameworkWiring.class).refreshBundles(List.of());
          assertEquals(update % 2 == 0 ? 10 : 15, answer(model));
        }
      } finally {
        done.set(true);
      }
      for (Future<?> thread : load) {
        thread.get();
      }
      assertEquals(Set.of(10L, 15L), answers);
      eventually(
          "the old class loaders are collected",
          () -> loaders.stream().allMatch(loader -> loader.refersTo(null)));
    } finally {
      bundle.uninstall();
    }
  }

  private static void hammer(Model model, Set<Long> answers, AtomicBoolean done) {
    while (!done.get()) {
      try {
        answers.add(answer(model));
      } catch (UnsupportedOperatorException | ServiceUnavailableException unavailable) {
        assertTrue(unavailable.getMessage(), unavailable.getMessage().contains("times"));
      }
    }
  }

  @Test
  public void twoHundredCyclesReturnMemoryAndThreads() throws Exception {
    org.junit.Assume.assumeTrue(
        "skipped: memory is read from /proc", Files.exists(Path.of("/proc/self/status")));
    Graphs graph = new Graphs();
    // Each cycle packs 4 MiB of weights, and takes a workspace of 2 MiB.
    ModelSource source =
        graph.giving(
            graph.add(
                "matmul",
                Map.of(),
                graph.input("x"),
                Value.literal(Graphs.random(new Random(0), 1024, 1024))));
    Map<String, Tensor> input = Map.of("x", Graphs.random(new Random(1), 256, 1024));
    long before = 0;
    for (int cycle = -20; cycle < 200; cycle++) {
      before = cycle == 0 ? residentMebibytes() : before;
      try (Engine engine = engines.open(Settings.defaults().withThreads(3));
          Model model = engine.load(source)) {
        assertEquals(256 * 1024, model.run(input).getFirst().size());
      }
    }
    eventually(
        "the workers have ended",
        () ->
            Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().startsWith("oarlock-")));
    long growth = residentMebibytes() - before;
    assertTrue("grew by " + growth + " MiB", growth < 40);
  }

  /** The heap has a fixed size and is touched at start, so this follows native memory. */
  private static long residentMebibytes() throws IOException {
    Matcher resident =
        Pattern.compile("VmRSS:\\s*(\\d+)").matcher(Files.readString(Path.of("/proc/self/status")));
    assertTrue(resident.find());
    return Long.parseLong(resident.group(1)) >> 10;
  }

  @Test
  public void configurationAdminSetsTheSharedEngine() throws Exception {
    ConfigurationAdmin admin =
        context.getService(context.getServiceReference(ConfigurationAdmin.class));
    admin
        .getConfiguration(EngineFactory.CONFIGURATION_PID, "?")
        .update(FrameworkUtil.asDictionary(Map.of("threads", 7)));
    eventually(
        "the shared engine has 7 threads",
        () ->
            Optional.ofNullable(context.getServiceReference(Engine.class))
                .map(context::getService)
                .filter(engine -> engine.settings().threads() == 7)
                .isPresent());
  }

  private static void eventually(String what, BooleanSupplier holds) throws InterruptedException {
    for (int attempt = 0; !holds.getAsBoolean(); attempt++) {
      assertTrue(what, attempt < 200);
      System.gc();
      Thread.sleep(50);
    }
  }
}
