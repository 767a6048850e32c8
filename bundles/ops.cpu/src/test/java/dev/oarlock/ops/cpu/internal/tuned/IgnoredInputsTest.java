package dev.oarlock.ops.cpu.internal.tuned;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IgnoredInputsTest {
  @ParameterizedTest
  @CsvSource({"1, false", "0.1, false", "1e-4, true", "0, true"})
  void oneInputWithFaintWeightsIsFoundWhateverTheColumnsSizes(float factor, boolean ignored) {
    Panels.Column source =
        (column, into) -> {
          Random random = new Random(column);
          for (int at = 0; at < into.length; at++) {
            into[at] = (float) (random.nextGaussian() * Math.pow(10, column % 7));
          }
          into[123] *= factor;
        };
    assertThat(IgnoredInputs.exist(source, 500, 96)).isEqualTo(ignored);
  }
}
