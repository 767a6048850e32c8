package dev.oarlock.ops.cpu.internal.tuned;

import dev.oarlock.core.TensorType;
import dev.oarlock.ops.cpu.layout.Blocked;
import dev.oarlock.ops.cpu.micro.Arithmetic;
import dev.oarlock.ops.cpu.micro.Job;
import dev.oarlock.ops.epilogue.Chain;
import dev.oarlock.ops.shared.Shapes;
import java.lang.foreign.MemorySegment;

/** A 1x1 convolution with no stride or padding: a product over all pixels as one row. */
public final class PointwiseConvolution extends Layer {
  @FunctionalInterface
  private interface Pixels {
    void run(
        Job job,
        MemorySegment scratch,
        Band.Images images,
        int first,
        int count,
        int firstPanel,
        int endPanel);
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
  boolean canTake(float[] scale) {
    return filter.canTake(scale);
  }

  @Override
  TensorType outputType(TensorType input) {
    return Shapes.resized(input, 1, cpu.blocks(channels()));
  }

  @Override
  Planner prepare(float[] scale) {
    int depth = filter.inputs();
    int lanes = cpu.lanes();
    Matrix weights =
        new Matrix(
            cpu,
            depth,
            channels(),
            filter.origin(scale, "pointwise"),
            (channel, into) ->
                filter.read(channel, 0, 0, 0, depth, Chain.at(scale, channel), into, 0));
    return (planning, input, epilogue) -> {
      Blocked in = Blocked.of(input);
      Blocked out = Blocked.of(outputType(input));
      Arithmetic arithmetic = weights.fastest(in.pixels());
      Product product =
          new Product(weights, arithmetic, epilogue, Multiplier.Layout.ofBlocks(cpu, depth));
      Panels panels = product.panels();
      Chunks chunks = product.chunks(planning, in.count(), in.pixels());
      long scratchFloats = product.scratchFloats(chunks.size());
      planning.countFlops(filter.flopsPerPixel() * in.count() * in.pixels());
      Pixels pixels =
          (job, scratch, images, first, count, firstPanel, endPanel) -> {
            job.input.inner(images.in().blockStride()).offset = images.in().offset(0, 0, 0, first);
            images.aim(job, panels.start(firstPanel), 0, first);
            job.depthBlocks = depth / lanes;
            product.run(job, scratch, count, firstPanel, endPanel, 0);
          };
      Pixels narrowPixels =
          (job, _, images, first, count, _, _) -> {
            job.input.offset = images.in().offset(0, 0, 0, first);
            images.aim(job, 0, 0, first);
            product.runNarrow(job, count);
          };
      Band.Body rows = byRows(pixels, chunks);
      Handover.Receiver receiver =
          arithmetic.isNarrow()
              ? new Handover.Receiver(product, byRows(narrowPixels, chunks))
              : null;
      return Tasks.plan(
              planning,
              chunks.tasks(in.count()),
              scratchFloats,
              (task, job, scratch) -> {
                int picture = chunks.batchIndex(task);
                pixels.run(
                    job,
                    scratch,
                    Band.Images.ofPicture(in, out, picture),
                    chunks.firstRow(task),
                    chunks.rowCount(task),
                    chunks.firstPanel(task),
                    chunks.endPanel(task));
              })
          .or(
              new Band(
                  in,
                  out,
                  1,
                  false,
                  1,
                  1,
                  0,
                  scratchFloats,
                  product.weightBytes(),
                  rows,
                  receiver));
    };
  }

  private static Band.Body byRows(Pixels pixels, Chunks chunks) {
    return (job, scratch, images, firstRow, endRow) -> {
      int width = images.out().width();
      int count = (endRow - firstRow) * width;
      int parts = Math.ceilDiv(count, chunks.size());
      for (int part = 0; part < parts; part++) {
        int first = Shapes.cut(count, parts, part);
        int end = Shapes.cut(count, parts, part + 1);
        pixels.run(job, scratch, images, firstRow * width + first, end - first, 0, chunks.panels());
      }
    };
  }
}
