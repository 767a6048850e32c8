package dev.oarlock.itests.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.Engine;
import dev.oarlock.core.LimitExceededException;
import dev.oarlock.core.Model;
import dev.oarlock.core.Settings;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.graph.Attributes;
import dev.oarlock.core.graph.Graph;
import dev.oarlock.core.graph.ModelSource;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.graph.Value;
import dev.oarlock.itests.support.Cases;
import dev.oarlock.itests.support.Graphs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each limit in {@code docs/security.md} holds, and leaves the engine usable. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LimitsTest {
  private static final Settings SMALL =
      Settings.defaults().withThreads(1).withMemoryLimit(32 << 20);

  /** A model whose input is the shape of a tensor that it fills. */
  private static ModelSource filling() {
    Value shape = Value.named("shape");
    Value one = Value.literal(Tensor.of(new float[] {1}));
    Value filled = Value.named("filled");
    Node expand = Node.of("expand", List.of(one, shape), filled, Attributes.NONE);
    return new ModelSource(
        "a test", new Graph(List.of(shape), List.of(expand), List.of(filled)), List.of(), Map::of);
  }

  private static Map<String, Tensor> shape(long... sizes) {
    return Map.of("shape", Tensor.of(sizes, sizes.length));
  }

  @Test
  void refusesATensorOfTooManyElementsOrAxes() {
    long[] manyAxes = new long[65];
    Arrays.fill(manyAxes, 1);
    try (Engine engine = Engine.open(SMALL)) {
      Model model = engine.load(filling());
      assertThatThrownBy(() -> model.run(shape(1 << 16, 1 << 16)))
          .isInstanceOf(LimitExceededException.class)
          .hasMessageContaining("2147483639 elements");
      assertThatThrownBy(() -> model.run(shape(manyAxes)))
          .isInstanceOf(LimitExceededException.class)
          .hasMessageContaining("65 axes");
      assertThat(model.run(shape(2)).getFirst().toFloatArray()).containsExactly(1, 1);
    }
  }

  @Test
  void theModelsOfAnEngineShareItsMemoryLimit() {
    Map<String, Tensor> twentyMebibytes = shape(5 << 20);
    try (Engine engine = Engine.open(SMALL)) {
      Model first = engine.load(filling());
      Model second = engine.load(filling());
      first.run(twentyMebibytes);
      assertThatThrownBy(() -> second.run(twentyMebibytes))
          .isInstanceOf(LimitExceededException.class)
          .hasMessageContainingAll("20 MiB in use", "memory_limit is 32 MiB");
      first.close();
      assertThat(second.run(twentyMebibytes).getFirst().size()).isEqualTo(5 << 20);
    }
  }

  @Test
  void anEndlessLoopStopsAtTheTimeLimit() {
    Path loop = Cases.named("loop/pir");
    Map<String, Tensor> inputs = new HashMap<>(Cases.inputs(loop));
    inputs.put("steps", Tensor.of(new long[] {Long.MAX_VALUE}, 1));
    try (Engine engine = Engine.open(SMALL.withTimeLimit(Duration.ofMillis(50)))) {
      assertThatThrownBy(() -> engine.load(loop).run(inputs))
          .isInstanceOf(LimitExceededException.class)
          .hasMessageContaining("time_limit of 0.05 s");
    }
  }

  @Test
  void aSingleLongStepStopsToo() {
    Graphs graph = new Graphs();
    Value pooled =
        graph.add(
            "pool2d",
            Map.of("pooling_type", "avg", "strides", List.of(1, 1), "paddings", List.of(499, 499)),
            graph.input("x"),
            Value.literal(Tensor.of(new long[] {1000, 1000}, 2)));
    Map<String, Tensor> picture = Map.of("x", Graphs.random(new Random(0), 1, 1, 1000, 1000));
    try (Engine engine =
        Engine.open(SMALL.withOptimize(false).withTimeLimit(Duration.ofMillis(300)))) {
      assertThatThrownBy(() -> engine.load(graph.giving(pooled)).run(picture))
          .isInstanceOf(LimitExceededException.class)
          .hasMessageContaining("time_limit");
    }
  }

  @Test
  void listsCannotDoubleWithoutEnd(@TempDir Path folder) throws IOException {
    StringJoiner ops = new StringJoiner(",");
    ops.add("{'#':'1.data','O':[{'%':1,'TT':{'#':'NULL'}}]}");
    for (int list = 1; list < 40; list++) {
      ops.add(
          "{'#':'0.combine','I':[{'%':A},{'%':A}],'O':[{'%':B}]}"
              .replace("A", "" + list)
              .replace("B", "" + (list + 1)));
    }
    String program =
        "{'base_code':{'magic':'pir','version':1},'program':{'regions':[{'blocks':[{'ops':["
            + ops
            + "]}]}]}}";
    Files.writeString(folder.resolve("inference.json"), program.replace('\'', '"'));
    try (Engine engine = Engine.open(SMALL)) {
      assertThatThrownBy(() -> engine.load(folder))
          .isInstanceOf(LimitExceededException.class)
          .hasMessageContaining("past the limit of 65536");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "memory_limit, 100",
    "memory_limit, 9999999999t",
    "memory_limit, much",
    "time_limit, -1",
    "time_limit, NaN"
  })
  void refusesALimitThatIsNone(String name, String text) {
    assertThatThrownBy(() -> SMALL.with(name, text, "a test"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(name, text);
  }

  @Test
  void readsSizesAsPeopleWriteThem() {
    assertThat(Stream.of("2g", "2 GiB", "2048MB", "2147483648"))
        .allMatch(text -> SMALL.with("memory_limit", text, "a test").memoryLimit() == 2L << 30);
  }
}
