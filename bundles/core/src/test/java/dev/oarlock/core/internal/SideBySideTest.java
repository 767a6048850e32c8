package dev.oarlock.core.internal;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.oarlock.core.DataType;
import dev.oarlock.core.Engine;
import dev.oarlock.core.Model;
import dev.oarlock.core.Settings;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.spi.Extension;
import dev.oarlock.core.spi.Provider;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SideBySideTest {
  /** An outside bundle, whose operator copies a number through the last worker's scratch. */
  private static final class Outside implements Extension {
    @Override
    public String name() {
      return "outside";
    }

    @Override
    public List<Provider> providers() {
      return List.of();
    }

    @Override
    public List<Definition> definitions() {
      return List.of(new Definition("relay", List.of("x"), List.of("out"), 0, false, 0));
    }

    @Override
    public List<Implementation> kernels() {
      return List.of(new Implementation("relay", "cpu", 0, 1));
    }

    @Override
    public Object create(int factory, Node node) {
      ShapeRule rule = operands -> List.of(operands.type(0));
      Kernel kernel =
          planning -> {
            planning.reserveScratch(1 << 20);
            int last = planning.threads() - 1;
            return call -> {
              call.scratch(last).set(JAVA_FLOAT, 0, (float) call.input(0).getDouble(0));
              call.output(0).setDouble(0, call.scratch(last).get(JAVA_FLOAT, 0));
            };
          };
      return List.of(rule, kernel).get(factory);
    }
  }

  @Test
  void anOutsideOperatorKeepsTheScratchOfEveryWorker() {
    Registry registry = new Registry();
    registry.add((Extension) new Toys(ToyGpu.NEGATION));
    registry.add(new Outside());
    try (Engine engine = new DefaultEngine(registry, Settings.defaults().withThreads(3))) {
      Model model = engine.load(Toys.chain(DataType.FLOAT32, "relay", "negate"));
      double[] answers = new double[5];
      engine.sideBySide(
          answers.length,
          job -> {
            Tensor x = Tensor.of(new float[] {job + 1}, 1);
            answers[job] = model.run(Map.of("x", x)).getFirst().getDouble(0);
          });
      assertThat(answers).containsExactly(-1, -2, -3, -4, -5);
    }
  }
}
