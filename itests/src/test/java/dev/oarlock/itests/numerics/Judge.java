package dev.oarlock.itests.numerics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.oarlock.core.Engine;
import dev.oarlock.core.Model;
import dev.oarlock.core.Precision;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.graph.ModelSource;
import dev.oarlock.testkit.Targets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntToDoubleFunction;

/**
 * Runs a graph on every device and provider of micro-kernels, and holds each element against
 * float64.
 */
final class Judge implements AutoCloseable {
  static final double EPSILON = Math.ulp(1f);

  private final Map<String, Engine> engines = new LinkedHashMap<>();

  Judge(Precision precision) {
    Targets.available()
        .forEach(
            (name, settings) -> {
              // Tensor cores have a bound of their own.
              if (!settings.useGpu() || precision == Precision.FULL) {
                engines.put(name, Engine.open(settings.withPrecision(precision).withThreads(2)));
              }
            });
  }

  /** What is not finite in float64 must be the same here; the rest must lie within its bound. */
  void holds(String what, ModelSource source, Tensor x, double[] truth, IntToDoubleFunction bound) {
    engines.forEach(
        (name, engine) -> {
          try (Model model = engine.load(source)) {
            Tensor found = model.run(Map.of("x", x)).getFirst();
            assertThat(found.size()).isEqualTo(truth.length);
            for (int at = 0; at < truth.length; at++) {
              double value = found.getDouble(at);
              boolean right =
                  Double.isFinite(truth[at])
                      ? Math.abs(value - truth[at]) <= bound.applyAsDouble(at)
                      : Double.compare(value, truth[at]) == 0;
              if (!right) {
                throw new AssertionError(
                    "%s on %s: element %d is %s, not %s within %s"
                        .formatted(what, name, at, value, truth[at], bound.applyAsDouble(at)));
              }
            }
          }
        });
  }

  @Override
  public void close() {
    engines.values().forEach(Engine::close);
  }
}
