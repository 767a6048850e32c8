package dev.oarlock.itests.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.oarlock.core.DataType;
import dev.oarlock.core.Engine;
import dev.oarlock.core.Settings;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.graph.Value;
import dev.oarlock.itests.support.Graphs;
import dev.oarlock.testkit.Targets;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Products with constant weights round as a float32 sum does, whatever the algorithm and the sizes
 * of the values.
 */
class ProductAccuracyTest {
  /** Of the sum of the terms' sizes: a few roundings. */
  private static final double TOLERANCE = 4e-7;

  private static final int ROWS = 23;

  static Stream<Settings> targets() {
    return Targets.available().values().stream();
  }

  @ParameterizedTest
  @MethodSource("targets")
  void rowsColumnsAndChannelsMayDifferInSizeByAnyFactor(Settings settings) {
    for (int seed = 0; seed < 12; seed++) {
      Random random = new Random(seed);
      int depth = random.nextInt(100, 700);
      int columns = random.nextInt(100, 300);
      Tensor x = Graphs.random(random, ROWS, depth);
      Tensor weights = Graphs.random(random, depth, columns);
      double[] byRow = factors(random, ROWS, 15);
      double[] byChannel = factors(random, depth, 4);
      double[] byColumn = factors(random, columns, 8);
      byRow[1] = 0;
      byColumn[2] = 0;
      for (int at = 0; at < x.size(); at++) {
        double value = seed % 2 == 0 ? x.getDouble(at) : Math.max(0, x.getDouble(at));
        x.setDouble(at, value * byRow[at / depth] * byChannel[at % depth]);
      }
      for (int at = 0; at < weights.size(); at++) {
        weights.setDouble(
            at, weights.getDouble(at) * byColumn[at % columns] / byChannel[at / columns]);
      }
      assertRounds(settings, x, weights, TOLERANCE);
    }
  }

  @ParameterizedTest
  @MethodSource("targets")
  void wholeNumbersMultiplyExactly(Settings settings) {
    Random random = new Random(1);
    Tensor x = Graphs.random(random, ROWS, 256);
    Tensor weights = Graphs.random(random, 256, 256);
    for (Tensor tensor : List.of(x, weights)) {
      for (int at = 0; at < tensor.size(); at++) {
        tensor.setDouble(at, Math.rint(100 * tensor.getDouble(at)));
      }
    }
    assertRounds(settings, x, weights, 0);
  }

  @ParameterizedTest
  @MethodSource("targets")
  void aSparseMatrixKeepsSmallInputsApartFromLargeOnes(Settings settings) {
    Random random = new Random(2);
    Tensor x = Graphs.random(random, ROWS, 256);
    Tensor diagonal = Tensor.zeros(TensorType.of(DataType.FLOAT32, 256, 256));
    for (int at = 0; at < 256; at++) {
      diagonal.setDouble(at * 257, random.nextDouble());
      x.setDouble(at, x.getDouble(at) * (at % 2 == 0 ? 1e6 : 1));
    }
    assertRounds(settings, x, diagonal, TOLERANCE);
  }

  @ParameterizedTest
  @MethodSource("targets")
  void geluIsRightAlongTheWholeLine(Settings settings) {
    Tensor x = Tensor.zeros(TensorType.of(DataType.FLOAT32, 4001));
    for (int at = 0; at < x.size(); at++) {
      x.setDouble(at, (at - 2000) / 200.0 * (at % 100 == 0 ? 1e20 : 1));
    }
    Graphs graph = new Graphs();
    Value input = graph.input("x");
    Value wide = graph.add("cast", Map.of("dtype", "float64"), input);
    try (Engine engine = Engine.open(settings)) {
      List<Tensor> both =
          engine
              .load(
                  graph.giving(
                      graph.add("gelu", Map.of(), input), graph.add("gelu", Map.of(), wide)))
              .run(Map.of("x", x));
      for (int at = 0; at < x.size(); at++) {
        assertThat(both.getFirst().getDouble(at))
            .as("at %s", x.getDouble(at))
            .isCloseTo(
                both.getLast().getDouble(at),
                within(TOLERANCE * Math.min(10, Math.abs(x.getDouble(at)))));
      }
    }
  }

  private static double[] factors(Random random, int count, double digits) {
    return random.doubles(count, -digits, digits).map(power -> Math.pow(10, power)).toArray();
  }

  private static void assertRounds(Settings settings, Tensor x, Tensor weights, double tolerance) {
    int depth = weights.type().dim(0);
    int columns = weights.type().dim(1);
    Graphs graph = new Graphs();
    Value product = graph.add("matmul", Map.of(), graph.input("x"), Value.literal(weights));
    try (Engine engine = Engine.open(settings)) {
      Tensor found = engine.load(graph.giving(product)).run(Map.of("x", x)).getFirst();
      for (int at = 0; at < found.size(); at++) {
        double sum = 0;
        double sizes = 0;
        for (int k = 0; k < depth; k++) {
          double term =
              x.getDouble(at / columns * depth + k) * weights.getDouble(k * columns + at % columns);
          sum += term;
          sizes += Math.abs(term);
        }
        assertThat(found.getDouble(at))
            .as("element %d", at)
            .isCloseTo(sum, within(tolerance * sizes + 1e-35));
      }
    }
  }
}
