package dev.oarlock.itests.support;

import dev.oarlock.core.Engine;
import dev.oarlock.core.Model;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.io.Npy;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * The example's input, and Paddle's answer to it. Also used inside OSGi, so it needs the core
 * alone.
 */
public final class Digits {
  private Digits() {}

  public static Map<String, Tensor> input() {
    return Map.of("image", Npy.read(Checkout.SAMPLES));
  }

  public static void assertRight(List<Tensor> outputs) {
    float[] expected = Npy.read(Checkout.DIGITS.resolve("answers.npy")).toFloatArray();
    org.junit.Assert.assertArrayEquals(expected, outputs.getFirst().toFloatArray(), 1e-5f);
  }

  public static void assertRuns(Engine engine, Path folder) {
    try (Model model = engine.load(folder)) {
      assertRight(model.run(input()));
    }
  }
}
