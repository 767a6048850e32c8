package dev.oarlock.itests.program;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.oarlock.core.BadModelException;
import dev.oarlock.core.Engine;
import dev.oarlock.core.Model;
import dev.oarlock.core.OarlockException;
import dev.oarlock.core.Settings;
import dev.oarlock.itests.support.Cases;
import dev.oarlock.itests.support.Checkout;
import dev.oarlock.itests.support.Digits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Model folders as users have them: renamed, saved by other tools, or broken. */
class ModelFilesTest {
  private final Engine engine = Engine.open(Settings.defaults());
  @TempDir Path scratch;

  @AfterEach
  void closeEngine() {
    engine.close();
  }

  private Path copy(String example) throws IOException {
    return Checkout.copy(Checkout.EXAMPLES.resolve(example), scratch.resolve("my models"));
  }

  private void assertRefused(Path model, String... words) {
    assertThatThrownBy(() -> engine.load(model))
        .isInstanceOf(BadModelException.class)
        .hasMessageContainingAll(words)
        .message()
        .hasLineCount(1);
  }

  @ParameterizedTest
  @CsvSource({
    "digits, inference.json, Net.JSON, Net.PDIPARAMS",
    "digits, inference.json, inference.pdmodel, inference.pdiparams",
    "digits-pdmodel, inference.pdmodel, __model__, __params__",
    "digits-pdmodel, inference.pdmodel, graph.bin, numbers.bin"
  })
  void theContentDecidesTheFormat(
      String example, String program, String newProgram, String newWeights) throws IOException {
    Path folder = copy(example);
    Files.move(folder.resolve(program), folder.resolve(newProgram));
    Files.move(folder.resolve("inference.pdiparams"), folder.resolve(newWeights));
    Digits.assertRuns(engine, folder);
  }

  @Test
  void readsJsonThatAnEditorHasSaved() throws IOException {
    Path program = copy("digits").resolve("inference.json");
    Files.writeString(
        program, "\uFEFF\r\n" + Files.readString(program).replace("},{", "},\r\n  {") + "\r\n");
    Digits.assertRuns(engine, program);
  }

  @ParameterizedTest
  @ValueSource(strings = {"digits", "digits-pdmodel"})
  void refusesWeightsThatAreCutSwappedOrMissing(String example) throws IOException {
    Path weights = copy(example).resolve("inference.pdiparams");
    byte[] whole = Files.readAllBytes(weights);
    for (int length : new int[] {0, 3, 30, whole.length / 2, whole.length - 1}) {
      Files.write(weights, Arrays.copyOf(whole, length));
      assertRefused(weights.getParent(), weights.toString(), "truncated");
    }
    Files.copy(
        Cases.named("wide/pir").resolve("inference.pdiparams"),
        weights,
        StandardCopyOption.REPLACE_EXISTING);
    assertRefused(weights.getParent(), weights.toString(), "another model's weights");
    Files.delete(weights);
    assertRefused(weights.getParent(), "missing", "inference.pdiparams");
    assertThat(engine.inspect(weights.getParent()).weightsProblem()).isPresent();
  }

  @ParameterizedTest
  @ValueSource(strings = {"digits/inference.json", "digits-pdmodel/inference.pdmodel"})
  void refusesBytesThatAreNoProgram(String example) throws IOException {
    byte[] whole = Files.readAllBytes(Checkout.EXAMPLES.resolve(example));
    Path file = scratch.resolve("inference.pdmodel");
    Map<String, byte[]> broken =
        Map.of(
            "empty",
            new byte[0],
            "truncated",
            Arrays.copyOf(whole, whole.length / 2),
            "begins with the bytes",
            "<html>".getBytes(UTF_8),
            "holds weights",
            Files.readAllBytes(Checkout.DIGITS.resolve("inference.pdiparams")));
    for (Map.Entry<String, byte[]> bytes : broken.entrySet()) {
      Files.write(file, bytes.getValue());
      assertRefused(scratch, "cannot parse program " + file, bytes.getKey());
    }
  }

  @Test
  void refusesAFolderWithNoModel() {
    assertRefused(scratch, "no model in " + scratch);
    assertRefused(scratch.resolve("nowhere"), "nowhere", "no such file");
  }

  @ParameterizedTest
  @ValueSource(strings = {"digits/inference.json", "digits-pdmodel/inference.pdmodel"})
  void aDamagedProgramRunsOrIsRefusedByName(String example) throws IOException {
    Path program =
        copy(Path.of(example).getParent().toString()).resolve(Path.of(example).getFileName());
    byte[] whole = Files.readAllBytes(program);
    Random random = new Random(1);
    for (int round = 0; round < 400; round++) {
      byte[] damaged = whole.clone();
      damaged[random.nextInt(damaged.length)] ^= (byte) (1 << random.nextInt(4));
      Files.write(program, damaged);
      try (Model model = engine.load(program)) {
        assertThat(model.run(Digits.input())).isNotEmpty();
      } catch (OarlockException e) {
        assertThat(e).message().doesNotContain("java.lang", "java.util");
      }
    }
  }
}
