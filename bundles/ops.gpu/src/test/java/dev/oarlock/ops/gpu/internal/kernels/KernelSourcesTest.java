package dev.oarlock.ops.gpu.internal.kernels;

import static org.assertj.core.api.Assertions.assertThat;

import dev.oarlock.ops.epilogue.Stage;
import dev.oarlock.ops.fusion.Fusion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the Java and the CUDA halves must agree on. */
class KernelSourcesTest {
  private static final Path SOURCES = Path.of("src/main/java/dev/oarlock/ops/gpu/internal/kernels");

  @Test
  void theFunctionsAreNumberedAlike() throws IOException {
    assertThat(Files.readString(SOURCES.resolve("unary_functions.cuh")))
        .containsIgnoringWhitespaces(
            Arrays.stream(UnaryFunction.values())
                .map(Enum::name)
                .collect(Collectors.joining(",", "{", "}")));
  }

  @Test
  void anEpilogueHoldsWhateverThePassGivesIt() throws IOException {
    assertThat(UnaryFunction.values())
        .extracting(Enum::name)
        .containsAll(
            Arrays.stream(Stage.values())
                .filter(stage -> !stage.readsOperand())
                .map(Enum::name)
                .toList());
    assertThat(SOURCES.resolve("epilogue.cuh"))
        .content()
        .contains("stages[" + Fusion.MAX_STAGES + "]");
  }

  @Test
  void eachArithmeticHasAFunctionForEachTile() {
    for (Tile tile : Tile.ALL) {
      String sizes =
          "%d, %d, %d, %d, %d,"
              .formatted(
                  tile.resident(), tile.threads(), tile.rows(), tile.columns(), tile.depth());
      assertThat(SOURCES.resolve("CudaProduct.cu"))
          .content()
          .contains(tile.function(Arithmetic.FLOAT32) + ", Float32, " + sizes);
      assertThat(SOURCES.resolve("TensorCoreProduct.cu"))
          .content()
          .contains(tile.function(Arithmetic.TF32) + ", Tf32, " + sizes);
    }
  }

  @Test
  void allPtxAsksForNoMoreThanTheDeviceIsCheckedFor() throws IOException {
    try (Stream<Path> files = Files.list(SOURCES)) {
      assertThat(files.filter(file -> file.toString().endsWith(".ptx")))
          .isNotEmpty()
          .allSatisfy(
              ptx ->
                  assertThat(Files.readAllLines(ptx))
                      .contains(
                          ".version 7.0",
                          ptx.endsWith("TensorCoreProduct.ptx")
                              ? ".target sm_80"
                              : ".target sm_60"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Binary", "Movement", "Normalisation", "Product", "Reduction", "Unary"})
  void loadsAreVectorised(String kernel) {
    assertThat(SOURCES.resolve("Cuda" + kernel + ".ptx"))
        .content()
        .containsPattern("ld\\.global(\\.nc)?\\.v4");
  }
}
