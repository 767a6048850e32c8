package dev.oarlock.itests.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.oarlock.core.Engine;
import dev.oarlock.core.Model;
import dev.oarlock.core.Settings;
import dev.oarlock.itests.support.Cases;
import dev.oarlock.testkit.Answers;
import dev.oarlock.testkit.Targets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Real Paddle's answers, on every kind of kernels, with the passes on and off. */
class ConformanceTest {
  private static final double TOLERANCE = 2e-5;

  @TestFactory
  Stream<DynamicTest> givesPaddlesAnswers() {
    List<DynamicTest> tests = new ArrayList<>();
    Targets.available()
        .forEach(
            (target, settings) -> {
              for (Path folder : Cases.ALL) {
                tests.add(dynamicTest(folder + " on " + target, () -> check(folder, settings)));
                tests.add(
                    dynamicTest(
                        folder + " on " + target + ", no passes",
                        () -> check(folder, settings.withOptimize(false))));
              }
            });
    return tests.stream();
  }

  private static void check(Path folder, Settings settings) {
    try (Engine engine = Engine.open(settings);
        Model model = engine.load(folder)) {
      // The second run finds its plans made, and its workspace dirty.
      for (int run = 0; run < 2; run++) {
        assertThat(
                Answers.difference(
                    model.run(Cases.inputs(folder)), Cases.answers(folder), TOLERANCE))
            .as("%s", folder)
            .isEmpty();
      }
    }
  }
}
