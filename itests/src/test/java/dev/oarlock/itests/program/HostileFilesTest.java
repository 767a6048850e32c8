package dev.oarlock.itests.program;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.BadModelException;
import dev.oarlock.core.Engine;
import dev.oarlock.core.LimitExceededException;
import dev.oarlock.core.Model;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.graph.Value;
import dev.oarlock.itests.support.Checkout;
import dev.oarlock.itests.support.Graphs;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The promises of {@code docs/security.md} about files. */
class HostileFilesTest {
  private final Engine engine = Engine.open();

  @TempDir Path scratch;

  @AfterEach
  void close() {
    engine.close();
  }

  @Test
  void aPickleThatCallsAFunctionIsRefused() throws IOException {
    Path marker = scratch.resolve("made");
    String pickle = "\200\002cos\nmkdir\n(V" + marker + "\ntR.";
    Files.writeString(scratch.resolve("__model__"), pickle, ISO_8859_1);
    assertThatThrownBy(() -> engine.load(scratch))
        .isInstanceOf(BadModelException.class)
        .hasMessageContaining("opcode 0x63");
    assertThat(marker).doesNotExist();
  }

  /** Inside the folder the one file is noticed, and the others are missed; outside, it is not. */
  @ParameterizedTest
  @CsvSource({"in/, the weights file '", "../, or a file for each weight"})
  void aVariablesNameSelectsNoFileOutsideTheFolder(String start, String outcome)
      throws IOException {
    Path program = Checkout.DIGITS_PDMODEL.resolve("inference.pdmodel");
    String name = engine.inspect(program).weights().getFirst().name();
    String hostile = start + name.substring(start.length());
    Path folder = Files.createDirectories(scratch.resolve("model/in")).getParent();
    Files.writeString(
        folder.resolve("__model__"),
        Files.readString(program, ISO_8859_1).replace(name, hostile),
        ISO_8859_1);
    Files.writeString(folder.resolve(hostile), "a secret");
    assertThatThrownBy(() -> engine.load(folder))
        .isInstanceOf(BadModelException.class)
        .hasMessageContaining(outcome);
  }

  @Test
  void blocksMayNotNestWithoutEnd() throws IOException {
    String regions = "'regions':[{'blocks':[{'ops':[]}]}]";
    for (int depth = 0; depth < 70; depth++) {
      regions = "'regions':[{'blocks':[{'ops':[{'#':'1.if'," + regions + "}]}]}]";
    }
    String program = "{'base_code':{'magic':'pir','version':1},'program':{" + regions + "}}";
    Files.writeString(scratch.resolve("inference.json"), program.replace('\'', '"'));
    assertThatThrownBy(() -> engine.load(scratch))
        .isInstanceOf(LimitExceededException.class)
        .hasMessageContaining("limit of 64");
  }

  @Test
  void aDeclaredLengthIsHeldAgainstTheFile() throws IOException {
    Checkout.copy(Checkout.DIGITS, scratch);
    ByteBuffer offsets = ByteBuffer.allocate(40).order(ByteOrder.LITTLE_ENDIAN);
    offsets.putInt(0).putLong(1).putLong(2_000_000_000);
    Files.write(scratch.resolve("inference.pdiparams"), offsets.array());
    assertThatThrownBy(() -> engine.load(scratch))
        .isInstanceOf(BadModelException.class)
        .hasMessageContaining("2000000000 more bytes are needed, but 20 remain");
  }

  @ParameterizedTest
  @ValueSource(longs = {3, -4, 1L << 32, Long.MIN_VALUE})
  void anIndexFromDataStaysInItsTensor(long index) {
    Graphs graph = new Graphs();
    Value indices = Value.literal(Tensor.of(new long[] {index}, 1));
    Model model =
        engine.load(graph.giving(graph.add("index_select", Map.of(), graph.input("x"), indices)));
    assertThatThrownBy(() -> model.run(Map.of("x", Tensor.of(new float[3], 3))))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("the index " + index + " is out of range");
  }
}
