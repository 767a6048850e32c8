package dev.oarlock.ops.cpu.internal;

import dev.oarlock.core.op.Planning;
import dev.oarlock.core.spi.Rewriter;
import dev.oarlock.ops.cpu.internal.fusion.Lowering;
import dev.oarlock.ops.cpu.internal.tuned.Cpu;
import dev.oarlock.ops.cpu.micro.MicroKernels;
import dev.oarlock.ops.cpu.shared.MicroBackend;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** The CPU's side of one compiled model. */
public record CpuBackend(Cpu cpu) implements MicroBackend {
  @Override
  public MicroKernels microKernels() {
    return cpu.kernels();
  }

  public static Cpu cpuOf(Planning planning) {
    return ((CpuBackend) planning.backend()).cpu;
  }

  @Override
  public String kernels() {
    return cpu.kernels().name();
  }

  @Override
  public MemorySegment allocate(Arena arena, long bytes) {
    return cpu.kernels().allocate(arena, bytes);
  }

  @Override
  public void optimize(Rewriter rewriter) {
    new Lowering(cpu, rewriter).run();
  }
}
