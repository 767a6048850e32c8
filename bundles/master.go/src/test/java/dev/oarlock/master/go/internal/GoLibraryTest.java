package dev.oarlock.master.go.internal;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.ServiceUnavailableException;
import dev.oarlock.master.Connection;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class GoLibraryTest {
  @BeforeAll
  static void needsTheLibrary() {
    assumeTrue(
        Binaries.whyMissing().isEmpty() || System.getenv("CI") != null,
        "skipped: " + Binaries.whyMissing());
  }

  @Test
  void aWildPointerInGoIsAnExceptionAndTheClientStillWorks() {
    for (long address : new long[] {8, 1L << 15}) {
      assertThatThrownBy(() -> GoLibrary.get().call(MemorySegment.ofAddress(address)))
          .isInstanceOf(ServiceUnavailableException.class)
          .hasMessageContaining("a fault in the master's client");
    }
    assertThatThrownBy(() -> new GoMaster().connect(Connection.to("主\0人")))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("'主\0人', but must be HOST:PORT");
  }

  @Test
  void theJvmKeepsItsOwnSignalsOnAThreadThatHasRunGo() {
    assertThatThrownBy(() -> GoLibrary.get().call(-1, "status", Map.of()))
        .hasMessageContaining("closed");
    for (int round = 0; round < 20; round++) {
      assertThatThrownBy(() -> depth(Long.MAX_VALUE)).isInstanceOf(StackOverflowError.class);
    }
  }

  private static long depth(long left) {
    return left == 0 ? 0 : depth(left - 1) + 1;
  }
}
