package example;

import dev.oarlock.core.Tensor;
import dev.oarlock.testkit.OperatorCase;
import org.junit.jupiter.api.Test;

class SnakeTest {
  @Test
  void addsTheSquaredSine() {
    float quarter = (float) Math.PI / 4;
    OperatorCase.of("snake")
        .attribute("frequency", 2.0)
        .input(Tensor.of(new float[] {0, quarter, -quarter, 2 * quarter}, 2, 2))
        .expect(Tensor.of(new float[] {0, quarter + 0.5f, 0.5f - quarter, 2 * quarter}, 2, 2))
        .check();
  }
}
