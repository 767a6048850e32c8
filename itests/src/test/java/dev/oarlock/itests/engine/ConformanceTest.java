package dev.oarlock.itests.engine;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.oarlock.core.Settings;
import dev.oarlock.itests.support.Cases;
import dev.oarlock.itests.support.RandomLayers;
import dev.oarlock.testkit.Targets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Real Paddle's answers, on every kind of kernels, with the passes on and off. */
class ConformanceTest {

  @TestFactory
  Stream<DynamicTest> givesPaddlesAnswers() {
    List<DynamicTest> tests = new ArrayList<>();
    Targets.available()
        .forEach(
            (target, settings) -> {
              for (Path folder : Cases.ALL) {
                tests.add(
                    dynamicTest(folder + " on " + target, () -> Cases.check(folder, settings)));
                tests.add(
                    dynamicTest(
                        folder + " on " + target + ", no passes",
                        () -> Cases.check(folder, settings.withOptimize(false))));
              }
            });
    return tests.stream();
  }

  @TestFactory
  Stream<DynamicTest> stackedLayersAgreeWithSingleOnes() {
    return IntStream.range(0, 40)
        .mapToObj(seed -> dynamicTest("seed " + seed, () -> RandomStacks.check(seed)));
  }

  @TestFactory
  Stream<DynamicTest> tunedLayersAgreeWithPlainOnes() {
    Collection<Settings> targets = Targets.available().values();
    return IntStream.range(0, 160)
        .mapToObj(seed -> dynamicTest("seed " + seed, () -> RandomLayers.check(seed, targets)));
  }
}
