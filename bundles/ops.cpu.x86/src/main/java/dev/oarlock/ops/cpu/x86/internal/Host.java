package dev.oarlock.ops.cpu.x86.internal;

import static dev.oarlock.ops.cpu.emit.generate.GeneralRegister.ARGUMENTS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import com.github.icedland.iced.x86.Code;
import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.MemoryOperand;
import com.github.icedland.iced.x86.Register;
import dev.oarlock.ops.cpu.emit.MachineCode;
import dev.oarlock.ops.cpu.emit.MatrixRegisters;
import dev.oarlock.ops.cpu.emit.OperatingSystem;
import dev.oarlock.ops.cpu.emit.generate.Address;
import dev.oarlock.ops.cpu.micro.KernelCache;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds out, once, which emitted code this machine can run. */
final class Host {
  // Bits of CPUID, by the register that holds them.
  private static final int FMA_OSXSAVE_AVX = 1 << 12 | 1 << 27 | 1 << 28;
  private static final int AVX2 = 1 << 5;
  private static final int AVX512F = 1 << 16;
  private static final int AVX512BW = 1 << 30;
  private static final int AVX512_VBMI = 1 << 1;
  private static final int AVX512_VNNI = 1 << 11;
  private static final int AVX_VNNI = 1 << 4;
  private static final int AMX_TILE_AND_INT8 = 1 << 24 | 1 << 25;

  /** The register state that the operating system must save. */
  private static final int YMM_STATE = 0b110;

  private static final int ZMM_STATE = 0b1110_0110;
  private static final int TILE_STATE = 0b11 << 17;

  /** The first four letters of AMD's name for itself. */
  private static final int AMD = 0x68747541;

  private static final int ZEN_3_FAMILY = 0x19;

  private record Answer(int eax, int ebx, int ecx, int edx) {}

  private static @Nullable Host found;

  /** Why no code at all can be emitted. */
  private final Optional<String> obstacle;

  private boolean zen3OrLater;
  private boolean avx512;
  private boolean avx512Words;
  private boolean vnni;
  private boolean amx;
  private boolean amxPermitted;

  private Host() {
    obstacle =
        MachineCode.findObstacle(
            "x86-64",
            List.of("amd64", "x86_64"),
            () -> probe() ? Optional.empty() : Optional.of("the processor has no AVX2 with FMA"));
  }

  static synchronized Host get() {
    if (found == null) {
      found = new Host();
    }
    return found;
  }

  Optional<String> whyNot(Isa isa) {
    return obstacle.isEmpty() && isa == Isa.AVX512 && !avx512
        ? Optional.of("the processor has no AVX-512")
        : obstacle;
  }

  synchronized Optional<String> whyNoAmx() {
    if (!amx) {
      return Optional.of(obstacle.orElse("the processor has no AMX"));
    }
    amxPermitted = amxPermitted || MatrixRegisters.request();
    return amxPermitted
        ? Optional.empty()
        : Optional.of("the system does not let this process use AMX");
  }

  boolean isZen3OrLater() {
    return zen3OrLater;
  }

  boolean multipliesWords(Isa isa) {
    return isa == Isa.AVX2 || avx512Words;
  }

  /** Only at its widest: one who forces AVX2 on AVX-512 means to see a plain AVX2 machine. */
  boolean hasVnni(Isa isa) {
    return vnni && avx512 == (isa == Isa.AVX512);
  }

  private boolean probe() {
    MachineCode cpuid = reader(Code.CPUID);
    Answer vendor = read(cpuid, 0, 0);
    Answer basic = read(cpuid, 1, 0);
    if (vendor.eax < 7 || !all(basic.ecx, FMA_OSXSAVE_AVX)) {
      return false;
    }
    Answer extended = read(cpuid, 7, 0);
    int state = read(reader(Code.XGETBV), 0, 0).eax;
    int family = (basic.eax >> 8 & 0xf) + (basic.eax >> 20 & 0xff);
    zen3OrLater = vendor.ebx == AMD && family >= ZEN_3_FAMILY;
    avx512 = all(extended.ebx, AVX512F) && all(state, ZMM_STATE);
    avx512Words = avx512 && all(extended.ebx, AVX512BW);
    vnni =
        avx512
            ? all(extended.ecx, AVX512_VNNI)
            : extended.eax > 0 && all(read(cpuid, 7, 1).eax, AVX_VNNI);
    amx =
        avx512Words
            && all(extended.ecx, AVX512_VBMI)
            && all(extended.edx, AMX_TILE_AND_INT8)
            && all(state, TILE_STATE);
    return all(extended.ebx, AVX2) && all(state, YMM_STATE);
  }

  private static boolean all(int register, int bits) {
    return (register & bits) == bits;
  }

  /** From the cache, so that a process which finds all its code there never loads the assembler. */
  private static MachineCode reader(int instruction) {
    String description = "x86 " + OperatingSystem.THIS + " reader " + instruction;
    return new MachineCode(
        KernelCache.OF_PROCESS.bytes(description, () -> emitReader(instruction)));
  }

  /** Runs one instruction on eax and ecx from four words, and stores eax to edx in their place. */
  private static byte[] emitReader(int instruction) {
    Assembler code = new Assembler();
    code.enterFunction();
    code.emit(Instruction.create(Code.MOV_R64_RM64, Assembler.register(Register.RAX), word(0)));
    code.emit(Instruction.create(Code.MOV_R64_RM64, Assembler.register(Register.RCX), word(2)));
    code.emit(Instruction.create(instruction));
    int[] results = {Register.RAX, Register.RBX, Register.RCX, Register.RDX};
    for (int at = 0; at < results.length; at++) {
      code.emit(Instruction.create(Code.MOV_RM64_R64, word(at), Assembler.register(results[at])));
    }
    return code.leaveFunction();
  }

  private static MemoryOperand word(int index) {
    return Assembler.memory(Address.bytes(ARGUMENTS, (long) index * Long.BYTES));
  }

  private static Answer read(MachineCode function, int eax, int ecx) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment words = arena.allocateFrom(JAVA_LONG, eax, 0, ecx, 0);
      function.call(words.address());
      long[] values = words.toArray(JAVA_LONG);
      return new Answer((int) values[0], (int) values[1], (int) values[2], (int) values[3]);
    }
  }
}
