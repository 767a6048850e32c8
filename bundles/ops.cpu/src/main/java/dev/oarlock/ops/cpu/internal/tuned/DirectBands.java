package dev.oarlock.ops.cpu.internal.tuned;

import dev.oarlock.core.op.Planning;
import dev.oarlock.ops.cpu.layout.Blocked;
import dev.oarlock.ops.cpu.micro.Arithmetic;
import dev.oarlock.ops.cpu.micro.Grid;
import dev.oarlock.ops.cpu.micro.Job;
import dev.oarlock.ops.shared.Shapes;
import dev.oarlock.ops.shared.Sliding;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The tasks of a {@link DirectConvolution} for one input size: by picture, bundle, band, and part
 * of the panels.
 */
final class DirectBands implements Tasks.Body {
  private static final int BAND_FLOATS = 16 << 10;

  private final Cpu cpu;
  private final Filter filter;
  private final boolean readsPlain;
  private final int bundles;
  private final int depth;
  private final @Nullable NormRange bundled;
  private final Blocked in;
  private final Blocked out;
  private final List<Phase> rowPhases;
  private final List<Phase> columnPhases;
  private final Phase.Span rowSpan;
  private final Phase.Span columnSpan;
  private final List<Product> products = new ArrayList<>();
  private final Panels panels;
  private final int inputBlocks;
  private final boolean padded;
  private final int count;
  private final int parts;
  private final long narrowRowsAt;

  DirectBands(
      DirectConvolution layer,
      Planning planning,
      Blocked in,
      Blocked out,
      Sliding.Axis rows,
      Sliding.Axis columns,
      PackedEpilogue epilogue) {
    this.cpu = layer.cpu;
    this.filter = layer.filter;
    this.readsPlain = layer.readsPlain;
    this.bundles = layer.bundles;
    this.depth = layer.depth;
    this.bundled = layer.bundled;
    boolean transposed = filter.isTransposed();
    this.in = in;
    this.out = out;
    rowPhases = Phase.along(rows, transposed);
    columnPhases = Phase.along(columns, transposed);
    rowSpan = Phase.Span.of(rowPhases, transposed ? 1 : rows.stride());
    columnSpan = Phase.Span.of(columnPhases, transposed ? 1 : columns.stride());
    inputBlocks = in.blocks() / bundles;
    padded = !rowSpan.staysInside(in.height()) || !columnSpan.staysInside(in.width());
    int tailDepth = readsPlain ? filter.width() : depth % cpu.lanes();
    Multiplier.Layout layout =
        new Multiplier.Layout(
            tailDepth,
            columnSpan.inputStep() * in.lanes(),
            columnPhases.size() * out.lanes(),
            out.lanes());
    List<Matrix> weights = layer.matrices(rows, columns);
    // A first layer's pixels have too few values to be worth narrowing, and a phase may have
    // none.
    boolean narrows = !readsPlain && weights.stream().allMatch(matrix -> matrix.depth() > 0);
    Arithmetic arithmetic =
        narrows
            ? weights.getFirst().fastest((long) rowSpan.count() * columnSpan.count())
            : Arithmetic.FLOAT32;
    weights.forEach(matrix -> products.add(new Product(matrix, arithmetic, epilogue, layout)));
    panels = products.getFirst().panels();
    long floatsPerRow =
        Math.max(
            band(1).rowStride() * inputBlocks * rowSpan.inputStep(),
            out.rowStride() * panels.blocks() * rowPhases.size() / 4);
    int leastRows = Math.ceilDiv(products.getFirst().leastPixels(), columnSpan.count());
    int wanted =
        Tasks.wanted(
            planning, filter.flopsPerPixel() * in.count() * rowSpan.count() * columnSpan.count());
    int forCache =
        (int) Math.ceilDiv(rowSpan.count(), Math.max(leastRows, BAND_FLOATS / floatsPerRow));
    count =
        Math.max(
            forCache,
            Tasks.parts(
                wanted, (long) in.count() * bundles, Math.max(1, rowSpan.count() / leastRows)));
    long tasks = (long) in.count() * bundles * count;
    parts = products.getFirst().parts(planning, tasks, Tasks.parts(wanted, tasks, panels.count()));
    int mostRows = Math.ceilDiv(rowSpan.count(), count);
    // Whole cache lines, with room for what is measured of a band.
    narrowRowsAt = Grid.wholeLines(padded ? band(mostRows).type().size() : 1);
  }

  private Blocked band(int outputRows) {
    return new Blocked(
        1,
        inputBlocks,
        rowSpan.inputs(outputRows),
        columnSpan.inputs(columnSpan.count()),
        in.lanes());
  }

  int tasks() {
    return in.count() * bundles * count * parts;
  }

  long weightBytes() {
    return products.stream().mapToLong(Product::weightBytes).sum();
  }

  long scratchFloats() {
    long pixels = (long) Math.ceilDiv(rowSpan.count(), count) * columnSpan.count();
    return narrowRowsAt
        + products.stream().mapToLong(it -> it.scratchFloats(pixels)).max().orElseThrow();
  }

  @Override
  public void run(int task, Job job, MemorySegment scratch) {
    int firstRow = Shapes.cut(rowSpan.count(), count, task / parts % count);
    int endRow = Shapes.cut(rowSpan.count(), count, task / parts % count + 1);
    int bundle = task / parts / count % bundles;
    int picture = task / parts / count / bundles;
    run(
        job,
        scratch,
        Band.Images.ofPicture(in, out, picture),
        bundle,
        firstRow,
        endRow,
        Shapes.cut(panels.count(), parts, task % parts),
        Shapes.cut(panels.count(), parts, task % parts + 1));
  }

  void runRows(Job job, MemorySegment scratch, Band.Images images, int firstRow, int endRow) {
    MemorySegment input = job.input.memory;
    int most = Math.ceilDiv(rowSpan.count(), count);
    int end = endRow / rowPhases.size();
    for (int row = firstRow / rowPhases.size(); row < end; row += most) {
      for (int bundle = 0; bundle < bundles; bundle++) {
        job.input.memory = input;
        run(job, scratch, images, bundle, row, Math.min(end, row + most), 0, panels.count());
      }
    }
  }

  /** The rows are counted within each phase. */
  private void run(
      Job job,
      MemorySegment scratch,
      Band.Images images,
      int bundle,
      int firstRow,
      int endRow,
      int firstPanel,
      int endPanel) {
    Blocked from = images.in();
    int top = rowSpan.firstInput() + firstRow * rowSpan.inputStep();
    Blocked source = padded ? band(endRow - firstRow) : from;
    long corner =
        padded
            ? 0
            : from.offset(0, bundle * inputBlocks, top, columnSpan.firstInput()) - from.origin();
    NormRange.Area area =
        new NormRange.Area(top, 0, rowSpan.inputs(endRow - firstRow), from.width());
    boolean leaks =
        bundled != null
            && Float.isInfinite(
                bundled.measure(job, scratch, from, bundle * inputBlocks, area).greatest());
    if (padded) {
      Padding.copy(
          job.input.memory,
          from,
          0,
          bundle * inputBlocks,
          top,
          columnSpan.firstInput(),
          scratch,
          source);
      job.input.memory = scratch;
    }
    int block = panels.start(firstPanel);
    job.input.strides(0, source.rowStride() * rowSpan.inputStep(), 0).inner(source.blockStride());
    job.output.strides(0, out.rowStride() * rowPhases.size(), 0);
    for (int phase = 0; phase < rowPhases.size() * columnPhases.size(); phase++) {
      Phase y = rowPhases.get(phase / columnPhases.size());
      Phase x = columnPhases.get(phase % columnPhases.size());
      job.rows = Math.min(endRow, y.count()) - firstRow;
      if (job.rows > 0 && x.count() > 0) {
        setTaps(job, source, y, x);
        job.input.offset =
            corner
                + source.offset(
                    0,
                    0,
                    y.firstInput() - rowSpan.firstInput(),
                    x.firstInput() - columnSpan.firstInput());
        images.aim(
            job,
            bundle * panels.blocks() + block,
            y.firstOutput() + firstRow * rowPhases.size(),
            x.firstOutput());
        Product product = products.get(phase * bundles + bundle);
        int firstBlock = bundle * panels.blocks();
        if (leaks) {
          product.runSparse(job, x.count(), firstPanel, endPanel, firstBlock);
        } else {
          MemorySegment rest = scratch.asSlice(Grid.bytes(narrowRowsAt));
          product.run(job, rest, x.count(), firstPanel, endPanel, firstBlock);
        }
      }
    }
  }

  private void setTaps(Job job, Blocked source, Phase y, Phase x) {
    long rowStep = y.tapStep() * source.rowStride();
    // In a plain image it is the taps of a row, not the channels, that lie side by side.
    job.outerTaps = readsPlain ? depth : y.taps();
    job.outerStride = readsPlain ? source.blockStride() : rowStep;
    job.innerTaps = readsPlain ? y.taps() : x.taps();
    job.innerStride = readsPlain ? rowStep : (long) x.tapStep() * source.lanes();
    job.depthBlocks = readsPlain ? 0 : depth / cpu.lanes();
  }
}
