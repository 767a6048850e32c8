package dev.oarlock.itests.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.oarlock.itests.support.Shell;
import dev.oarlock.itests.support.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PtxIT {
  static List<Path> kernels() throws IOException {
    return StandInBuild.sources("cu");
  }

  @ParameterizedTest
  @MethodSource("kernels")
  void theCommittedPtxIsTheSourcesAndAssembles(Path source, @TempDir Path scratch)
      throws IOException {
    Path committed = StandInBuild.ptxOf(source);
    Shell.run(
            Shell.command(
                Tools.require("ptxas"),
                "-arch=sm_90",
                "--warning-as-error",
                "-o",
                scratch.resolve("cubin"),
                committed))
        .quietOutput();

    Path fresh = scratch.resolve("fresh.ptx");
    Shell.run(Shell.command(Tools.require("nvcc"), "-ptx", "-arch=compute_75", "-o", fresh, source))
        .quietOutput();
    List<String> lines = Files.readAllLines(committed);
    String compiler =
        Files.readAllLines(fresh).stream()
            .filter(line -> line.contains("release"))
            .findFirst()
            .orElseThrow();
    assumeTrue(
        lines.contains(compiler) || System.getenv("CI") != null,
        "skipped: the PTX is of another nvcc");
    assertThat(withoutHeader(lines.subList(1, lines.size())))
        .isEqualTo(withoutHeader(Files.readAllLines(fresh)));
  }

  /** The build writes one that asks for less. */
  private static List<String> withoutHeader(List<String> ptx) {
    return ptx.stream().filter(line -> !line.matches("\\.(version|target) .*")).toList();
  }
}
