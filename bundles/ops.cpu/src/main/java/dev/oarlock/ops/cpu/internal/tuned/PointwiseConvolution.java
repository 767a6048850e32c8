package dev.oarlock.ops.cpu.internal.tuned;

import dev.oarlock.core.TensorType;
import dev.oarlock.ops.cpu.micro.Job;
import dev.oarlock.ops.cpu.shared.Chain;
import dev.oarlock.ops.cpu.shared.Shapes;
import java.lang.foreign.MemorySegment;

/** A 1x1 convolution with no stride or padding: a product over all pixels as one row. */
public final class PointwiseConvolution extends Layer {
  @FunctionalInterface
  private interface Pixels {
    void run(Job job, Blocked in, Blocked out, int first, int count, int firstPanel, int endPanel);
  }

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
      Pixels pixels =
          (job, from, to, first, count, firstPanel, endPanel) -> {
            int block = panels.start(firstPanel);
            job.depthBlocks = depth / lanes;
            job.input.inner(from.blockStride()).offset = from.offset(0, 0, 0, first);
            job.output.inner(to.blockStride()).offset = to.offset(0, block, 0, first);
            job.weights.at(weights, (long) block * depth * lanes);
            multiplier.run(job, count, firstPanel, endPanel, 0);
          };
      Band.Body rows =
          (job, _, from, to, firstRow, endRow) -> {
            int count = (endRow - firstRow) * in.width();
            int parts = Math.max(1, count / chunks.size());
            for (int part = 0; part < parts; part++) {
              int first = Shapes.cut(count, parts, part);
              pixels.run(
                  job,
                  from,
                  to,
                  firstRow * in.width() + first,
                  Shapes.cut(count, parts, part + 1) - first,
                  0,
                  panels.count());
            }
          };
      return Tasks.plan(
              planning,
              chunks.tasks(in.count()),
              0,
              (task, job, _) -> {
                int picture = chunks.batchIndex(task);
                pixels.run(
                    job,
                    in.picture(picture),
                    out.picture(picture),
                    chunks.firstRow(task),
                    chunks.rowCount(task),
                    chunks.firstPanel(task),
                    chunks.endPanel(task));
              })
          .or(new Band(in, out, 1, 1, 1, 0, 0, rows));
    };
  }
}
