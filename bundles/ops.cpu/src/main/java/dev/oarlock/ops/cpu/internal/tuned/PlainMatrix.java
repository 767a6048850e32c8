package dev.oarlock.ops.cpu.internal.tuned;

import dev.oarlock.core.op.Planning;
import java.lang.foreign.MemorySegment;

/** Weights as they are, with one multiplication for each. */
final class PlainMatrix implements Matrix {
  private final Cpu cpu;
  private final int depth;
  private final Panels panels;
  private final MemorySegment weights;

  PlainMatrix(Cpu cpu, int depth, int columns, Panels.Column source) {
    this.cpu = cpu;
    this.depth = depth;
    this.panels = new Panels(cpu, columns);
    this.weights = cpu.keep(panels.pack(depth, source));
  }

  @Override
  public Panels panels() {
    return panels;
  }

  @Override
  public Chunks chunks(Planning planning, int batch, int rows) {
    return Chunks.of(cpu, planning, batch, rows, depth, panels);
  }

  @Override
  public long scratchFloats(int rows) {
    return 0;
  }

  @Override
  public Product prepare(Finish finish, int inputStep, int outputStep, int lastLanes) {
    int lanes = cpu.lanes();
    Multiplier multiplier =
        new Multiplier(cpu, panels, finish, depth % lanes, inputStep, outputStep, lastLanes);
    return (job, _, rows, firstPanel, endPanel) -> {
      job.depthBlocks = depth / lanes;
      job.weights.at(weights, (long) panels.start(firstPanel) * depth * lanes);
      multiplier.run(job, rows, firstPanel, endPanel, 0);
    };
  }
}
