package dev.oarlock.ops.cpu.x86.internal;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import com.github.icedland.iced.x86.Code;
import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.Register;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds out, once, which emitted code this machine can run. */
final class Host {
  private static final int FMA_OSXSAVE_AVX = 1 << 12 | 1 << 27 | 1 << 28;
  private static final int AVX2 = 1 << 5;
  private static final int AVX512F = 1 << 16;

  /** The register state that the operating system must save. */
  private static final int YMM_STATE = 0b110;

  private static final int ZMM_STATE = 0b1110_0110;

  /** The first four letters of AMD's name for itself. */
  private static final int AMD = 0x68747541;

  private static final int ZEN_3_FAMILY = 0x19;

  private static @Nullable Map<Isa, String> obstacles;
  private static boolean separateAdders;

  private Host() {}

  static boolean isLinux() {
    return System.getProperty("os.name").equals("Linux");
  }

  static synchronized Optional<String> whyNot(Isa isa) {
    if (obstacles == null) {
      obstacles = findObstacles();
    }
    return Optional.ofNullable(obstacles.get(isa));
  }

  /** Whether it can start as many additions as multiply-adds in the same cycle. */
  static synchronized boolean hasSeparateAdders() {
    return whyNot(Isa.AVX2).isEmpty() && separateAdders;
  }

  private static Map<Isa, String> findObstacles() {
    String architecture = System.getProperty("os.arch");
    String system = System.getProperty("os.name");
    if (!List.of("amd64", "x86_64").contains(architecture)) {
      return forBoth("the processor is " + architecture + ", not x86-64");
    } else if (!isLinux() && !system.startsWith("Mac")) {
      return forBoth(
          "code is emitted for the calling convention of Linux and macOS, not of " + system);
    }
    try {
      return probe();
    } catch (RuntimeException | LinkageError e) {
      Throwable cause = e instanceof ExceptionInInitializerError ? e.getCause() : e;
      return forBoth(
          cause instanceof IllegalCallerException
              ? "native access is denied; start Java with --enable-native-access=ALL-UNNAMED"
              : "code cannot be emitted: " + cause);
    }
  }

  private static Map<Isa, String> probe() {
    MemorySegment cpuid = Pages.executable(reader(Code.CPUID));
    int highestLeaf = read(cpuid, 0)[0];
    if (highestLeaf < 7 || (read(cpuid, 1)[2] & FMA_OSXSAVE_AVX) != FMA_OSXSAVE_AVX) {
      return forBoth("the processor has no AVX2 with FMA");
    }
    int signature = read(cpuid, 1)[0];
    int family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
    separateAdders = read(cpuid, 0)[1] == AMD && family >= ZEN_3_FAMILY;
    int features = read(cpuid, 7)[1];
    int state = read(Pages.executable(reader(Code.XGETBV)), 0)[0];
    if ((features & AVX2) == 0 || (state & YMM_STATE) != YMM_STATE) {
      return forBoth("the processor has no AVX2 with FMA");
    }
    return (features & AVX512F) != 0 && (state & ZMM_STATE) == ZMM_STATE
        ? Map.of()
        : Map.of(Isa.AVX512, "the processor has no AVX-512");
  }

  private static Map<Isa, String> forBoth(String reason) {
    return Map.of(Isa.AVX2, reason, Isa.AVX512, reason);
  }

  /** A function (out, eax) that runs one instruction with ecx = 0, and stores eax, ebx and ecx. */
  private static byte[] reader(int instruction) {
    Assembler code = new Assembler();
    code.push(Register.RBX);
    code.move(Register.RAX, Register.RSI);
    code.set(Register.RCX, 0);
    code.emit(Instruction.create(instruction));
    int[] results = {Register.EAX, Register.EBX, Register.ECX};
    for (int at = 0; at < results.length; at++) {
      code.emit(
          Instruction.create(
              Code.MOV_RM32_R32,
              Assembler.bytes(Register.RDI, (long) at * Integer.BYTES),
              Assembler.register(results[at])));
    }
    code.pop(Register.RBX);
    return code.finish();
  }

  private static int[] read(MemorySegment function, int eax) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment out = arena.allocate(JAVA_INT, 3);
      Native.call(function, out.address(), eax, 0, 0, 0, 0);
      return out.toArray(JAVA_INT);
    }
  }
}
