package dev.oarlock.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.oarlock.core.DataType;
import dev.oarlock.core.OarlockException;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class FilesTest {
  private static final Map<String, Tensor> ARRAYS =
      Map.of(
          "层.w_0",
          Tensor.of(new float[] {1, 2, 3, 4, 5, 6}, 2, 3),
          "count",
          Tensor.of(new long[] {7}),
          "none",
          Tensor.of(new double[0], 0, 2));

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 4})
  void readsWhatPaddleSaves(int protocol) {
    Map<String, Tensor> arrays = Fixtures.arrays("files/protocol" + protocol);
    assertThat(arrays.values().stream().map(Tensor::toString))
        .containsExactlyInAnyOrder(
            "float32[2, 3]", "int64[2, 3]", "float64[2, 3]", "float16[2, 3]", "int32[2, 3]");
    arrays
        .values()
        .forEach(array -> assertThat(array.toFloatArray()).containsExactly(0, 1, 2, 3, 4, 5));
  }

  @Test
  void readsWhatItWrites() throws IOException {
    Pdparams.write(folder.resolve("a.pdparams"), ARRAYS);
    assertThat(Pdparams.read(folder.resolve("a.pdparams")))
        .hasSameSizeAs(ARRAYS)
        .allSatisfy((name, array) -> assertThat(array.contentEquals(ARRAYS.get(name))).isTrue());
  }

  @ParameterizedTest
  @EnumSource
  void everyElementTypeKeepsItsName(DataType type) throws IOException {
    Path file = folder.resolve("a.pdparams");
    Pdparams.write(file, Map.of("a", Tensor.zeros(TensorType.of(type, 2))));
    assertThat(Pdparams.read(file).get("a").type()).isEqualTo(TensorType.of(type, 2));
  }

  @Test
  void aPickleThatNamesAnotherClassIsRefused() throws IOException {
    Path file = Files.writeString(folder.resolve("date.pdparams"), "cdatetime\ndate\n.");
    assertThatThrownBy(() -> Pdparams.read(file))
        .hasMessageContainingAll("date.pdparams", "refers to datetime.date");
  }

  @Test
  void aDamagedCheckpointIsRefusedOrReadsAsItWas() throws IOException {
    Path file = folder.resolve("checkpoint.zip");
    new Checkpoint(ARRAYS, ARRAYS, 5, Map.of()).write(file);
    byte[] whole = Files.readAllBytes(file);
    for (int at = 0; at < whole.length; at += 3) {
      byte[] damaged = at % 2 == 0 ? Arrays.copyOf(whole, at) : whole.clone();
      if (at % 2 == 1) {
        damaged[at] ^= 4;
      }
      Files.write(file, damaged);
      try {
        Checkpoint read = Checkpoint.read(file);
        assertThat(read.steps()).isEqualTo(5);
        ARRAYS.forEach(
            (name, array) -> assertThat(read.optimizer().get(name).contentEquals(array)).isTrue());
      } catch (OarlockException e) {
        assertThat(e).hasMessageContaining("checkpoint.zip");
      }
    }
  }

  /** The file was written by the first release, and must open in every later one. */
  @Test
  void readsVersionOne() {
    Checkpoint stored = Checkpoint.read(Path.of("src/test/fixtures/checkpoint-1.zip"));
    assertThat(stored.steps()).isEqualTo(4);
    assertThat(stored.notes()).containsEntry("optimizer", "adamw");
    assertThat(stored.weights().get("linear_0.w_0")).hasToString("float32[3, 1]");
    assertThat(stored.optimizer()).containsKey("linear_0.w_0_moment2_0");
  }
}
