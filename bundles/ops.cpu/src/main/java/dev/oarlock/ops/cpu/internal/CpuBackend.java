package dev.oarlock.ops.cpu.internal;

/** The CPU's side of one compiled model. */
public record CpuBackend(Cpu cpu) implements Backend {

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
