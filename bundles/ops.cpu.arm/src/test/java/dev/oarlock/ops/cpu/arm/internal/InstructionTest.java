package dev.oarlock.ops.cpu.arm.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds each encoding against LLVM's assembler, with extreme and random operands. */
class InstructionTest {
  private static final int ROUNDS = 40;
  private static final Pattern ENCODING = Pattern.compile("encoding: \\[(.*)]");

  @Test
  void encodesAsLlvmDoes(@TempDir Path folder) throws IOException {
    List<String> lines = new ArrayList<>();
    List<Integer> words = new ArrayList<>();
    Random random = new Random(0);
    for (Instruction instruction : Instruction.values()) {
      for (int round = 0; round < ROUNDS; round++) {
        int[] operands = operands(instruction, round, random);
        lines.add(text(instruction, operands));
        words.add(instruction.encode(operands));
      }
    }
    List<Integer> expected = assemble(Files.write(folder.resolve("all.s"), lines));
    assertThat(expected).hasSameSizeAs(words);
    for (int at = 0; at < words.size(); at++) {
      assertThat(words.get(at)).inHexadecimal().as(lines.get(at)).isEqualTo(expected.get(at));
    }
  }

  @Test
  void refusesAnOperandThatDoesNotFit() {
    assertThatThrownBy(() -> Instruction.FADD.encode(32, 0, 0))
        .isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> Instruction.LDR_Q.encode(0, 0, -1))
        .isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> Instruction.CBNZ.encode(0, 1 << 18))
        .isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> Instruction.FADD.encode(0, 0))
        .isInstanceOf(IllegalArgumentException.class);
  }

  private static int[] operands(Instruction instruction, int round, Random random) {
    return instruction.fields.stream()
        .mapToInt(
            it -> it.least + (round < 2 ? round * (it.values - 1) : random.nextInt(it.values)))
        .toArray();
  }

  private static String text(Instruction instruction, int[] operands) {
    int[] o = Arrays.copyOf(operands, 4);
    String name = instruction.name().replaceAll("_.*", "") + " ";
    String words = "v%d.4s, v%d.4s".formatted(o[0], o[1]);
    String bytes = "v%d.16b, v%d.16b, v%d.16b".formatted(o[0], o[1], o[2]);
    return name
        + switch (instruction) {
          case ADD_IMMEDIATE, SUB_IMMEDIATE ->
              "%s, %s, #%d, lsl #%d".formatted(base(o[0]), base(o[1]), o[2], 12 * o[3]);
          case ADD -> "%s, %s, %s, uxtx".formatted(base(o[0]), base(o[1]), x(o[2]));
          case MOVZ -> x(o[0]) + ", #" + o[1];
          case MOVK -> x(o[0]) + ", #" + o[1] + ", lsl #16";
          case CBZ, CBNZ -> x(o[0]) + ", #" + 4 * o[1];
          case RET, ISB -> "";
          case DC_CVAU -> "cvau, " + x(o[0]);
          case IC_IVAU -> "ivau, " + x(o[0]);
          case DSB_ISH -> "ish";
          case LDR_X, STR_X -> x(o[0]) + memory(o[1], 8 * o[2]);
          case LDR_S, STR_S -> "s" + o[0] + memory(o[1], 4 * o[2]);
          case LDR_D, STR_D -> "d" + o[0] + memory(o[1], 8 * o[2]);
          case LDR_Q, STR_Q -> "q" + o[0] + memory(o[1], 16 * o[2]);
          case PRFM_L1 -> "pldl1keep" + memory(o[0], 8 * o[1]);
          case PRFM_L2 -> "pldl2keep" + memory(o[0], 8 * o[1]);
          case LD1R -> "{v%d.4s}, [%s]".formatted(o[0], base(o[1]));
          case ST1_SECOND_LANE -> "{v%d.s}[1], [%s]".formatted(o[0], base(o[1]));
          case LD1_THIRD_LANE, ST1_THIRD_LANE -> "{v%d.s}[2], [%s]".formatted(o[0], base(o[1]));
          case FADD,
              FSUB,
              FMUL,
              FDIV,
              FMAX,
              FMIN,
              FMAXNM,
              FMINNM,
              FMLA,
              FMLS,
              SMAX,
              SMIN,
              ZIP1,
              ZIP2 ->
              words + ", v%d.4s".formatted(o[2]);
          case FSQRT, SCVTF, REV64 -> words;
          case FMLA_BY_LANE -> words + ", v%d.s[%d]".formatted(o[2], o[3]);
          case SHL -> words + ", #" + o[2];
          case SDOT_BY_LANE -> "v%d.4s, v%d.16b, v%d.4b[%d]".formatted(o[0], o[1], o[2], o[3]);
          case SMMLA -> "v%d.4s, v%d.16b, v%d.16b".formatted(o[0], o[1], o[2]);
          case AND, EOR, ORR -> bytes;
          case EXT_HALF -> bytes + ", #8";
          case TBL -> "v%d.16b, {v%d.16b}, v%d.16b".formatted(o[0], o[1], o[2]);
          case ZIP1_PAIRS, ZIP2_PAIRS -> "v%d.2d, v%d.2d, v%d.2d".formatted(o[0], o[1], o[2]);
          case MOVI_ZERO -> "v%d.2d, #0".formatted(o[0]);
          case DUP -> "v%d.4s, %s".formatted(o[0], x(o[1]).replace('x', 'w'));
        };
  }

  private static String x(int register) {
    return register == 31 ? "xzr" : "x" + register;
  }

  private static String base(int register) {
    return register == 31 ? "sp" : "x" + register;
  }

  private static String memory(int register, int offset) {
    return ", [%s, #%d]".formatted(base(register), offset);
  }

  private static List<Integer> assemble(Path source) throws IOException {
    ProcessBuilder llvm =
        new ProcessBuilder("llvm-mc", "-triple=aarch64", "-mattr=+dotprod,+i8mm", "-show-encoding")
            .redirectInput(source.toFile())
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    Process process;
    try {
      process = llvm.start();
    } catch (IOException absent) {
      assumeTrue(System.getenv("CI") != null, "skipped: llvm-mc is not installed");
      throw absent;
    }
    return ENCODING
        .matcher(new String(process.getInputStream().readAllBytes(), UTF_8))
        .results()
        .map(line -> HexFormat.ofDelimiter(",").withPrefix("0x").parseHex(line.group(1)))
        .map(bytes -> ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt())
        .toList();
  }
}
