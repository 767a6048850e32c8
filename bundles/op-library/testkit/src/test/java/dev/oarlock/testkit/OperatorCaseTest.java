package dev.oarlock.testkit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.oarlock.core.Tensor;
import org.junit.jupiter.api.Test;

class OperatorCaseTest {
  private static final Tensor X = Tensor.of(new float[] {-1, 2}, 2);

  @Test
  void passesOnlyTheRightAnswer() {
    OperatorCase.of("softmax")
        .attribute("axis", 0)
        .input(Tensor.of(new float[] {3, 3}, 2))
        .expect(Tensor.of(new float[] {0.5f, 0.5f}, 2))
        .check();
    assertThatThrownBy(() -> OperatorCase.of("relu").input(X).expect(X).check())
        .hasMessageContaining("scalar: output 0 has 0.0 at 0, not -1.0");
  }

  @Test
  void findsForgottenEdges() {
    assertThatThrownBy(
            () -> OperatorCase.of("careless").attribute("axis", 0).input(X).expect(X).check())
        .hasMessageContainingAll(
            "with rank 0: it threw java.lang.ArrayIndexOutOfBoundsException",
            "with axis 99: it gave an answer");
  }

  @Test
  void namesAnOperatorThatIsNotThere() {
    assertThatThrownBy(() -> OperatorCase.of("nowhere").input(X).expect(X).check())
        .hasMessageContaining("nowhere: no installed bundle");
  }
}
