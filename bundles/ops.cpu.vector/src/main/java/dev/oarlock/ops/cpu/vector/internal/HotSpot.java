package dev.oarlock.ops.cpu.vector.internal;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/** What the JVM says of its compiler and the processor. */
final class HotSpot {
  private HotSpot() {}

  static boolean compilesVectors() {
    return System.getProperty("java.vm.info", "").contains("mode")
        && !System.getProperty("java.vm.info").contains("interpreted")
        && option("TieredStopAtLevel").equals("4");
  }

  /** Without the instruction, a fused multiply-add is computed with {@code BigDecimal}. */
  static boolean hasFma() {
    return option("UseFMA").equals("true");
  }

  private static String option(String name) {
    try {
      HotSpotDiagnosticMXBean hotSpot =
          ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
      return hotSpot == null ? "" : hotSpot.getVMOption(name).getValue();
    } catch (IllegalArgumentException | LinkageError anotherJvm) {
      return "";
    }
  }
}
