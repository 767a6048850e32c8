package dev.oarlock.ops.cpu.internal.tuned;

import dev.oarlock.ops.cpu.shared.Chain;
import dev.oarlock.ops.cpu.shared.Shapes;

import dev.oarlock.core.TensorType;
import java.lang.foreign.MemorySegment;

/** A 1x1 convolution with no stride or padding: a product over all pixels as one row. */
public final class PointwiseConvolution extends Layer {
  private final Filter filter;

  public PointwiseConvolution(Cpu cpu, Filter filter) {
    super(cpu);
    this.filter = filter;
  }

  @Override
  String name() {
    return "conv1x1";
  }

  @Override
  public int channels() {
    return filter.outputs();
  }

  @Override
  boolean isLinear() {
    return true;
  }

  @Override
  TensorType outputType(TensorType input) {
    return Shapes.resized(input, 1, cpu.blocks(channels()));
  }

  @Override
  Planner prepare(float[] scale) {
    int depth = filter.inputs();
    int lanes = cpu.lanes();
    Panels panels = new Panels(cpu, channels());
    MemorySegment weights =
        cpu.keep(
            panels.pack(
                depth,
                (channel, into) ->
                    filter.read(channel, 0, 0, 0, depth, Chain.at(scale, channel), into, 0)));
    return (planning, input, finish) -> {
      Blocked in = Blocked.of(input);
      Blocked out = Blocked.of(outputType(input));
      Chunks chunks = Chunks.of(cpu, planning, in.count(), in.pixels(), depth, panels);
      Multiplier multiplier =
          new Multiplier(cpu, panels, finish, depth % lanes, lanes, lanes, lanes);
      planning.countFlops(filter.flopsPerPixel() * in.count() * in.pixels());
      return Tasks.plan(
          planning,
          chunks.tasks(in.count()),
          0,
          (task, job, scratch) -> {
            int picture = chunks.batchIndex(task);
            int block = panels.start(chunks.firstPanel(task));
            job.depthBlocks = depth / lanes;
            job.input.inner(in.blockStride()).offset =
                in.offset(picture, 0, 0, chunks.firstRow(task));
            job.output.inner(out.blockStride()).offset =
                out.offset(picture, block, 0, chunks.firstRow(task));
            job.weights.at(weights, (long) block * depth * lanes);
            multiplier.run(
                job, chunks.rowCount(task), chunks.firstPanel(task), chunks.endPanel(task), 0);
          });
    };
  }
}
