package dev.oarlock.features;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class GpuCoverageTest {
  private static String clause(String name, String device, boolean cpuOnly) {
    return "dev.oarlock.operator;dev.oarlock.operator="
        + name
        + ";device="
        + device
        + ";rank:Long=0;cpu-only="
        + cpuOnly;
  }

  @Test
  void countsKernelsOfAllBundles() {
    String cpu =
        String.join(
            ",",
            clause("relu", "cpu", false),
            clause("sort", "cpu", false),
            clause("while", "cpu", true));
    assertThat(GpuCoverage.warning(List.of(cpu, "", clause("relu", "gpu", false))))
        .hasValue("1 operators have no GPU kernel: sort");
    assertThat(
            GpuCoverage.warning(
                List.of(cpu, clause("relu", "gpu", false), clause("sort", "gpu", false))))
        .isEmpty();
  }
}
