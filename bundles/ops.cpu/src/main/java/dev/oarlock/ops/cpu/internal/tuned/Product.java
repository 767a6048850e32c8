package dev.oarlock.ops.cpu.internal.tuned;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import dev.oarlock.core.op.Planning;
import dev.oarlock.ops.cpu.internal.scalar.ScalarKernels;
import dev.oarlock.ops.cpu.micro.Arithmetic;
import dev.oarlock.ops.cpu.micro.Grid;
import dev.oarlock.ops.cpu.micro.Job;
import dev.oarlock.ops.cpu.micro.NarrowingTile;
import dev.oarlock.ops.shared.Shapes;
import java.lang.foreign.MemorySegment;

/**
 * Pixels times a {@link Matrix}, in the arithmetic that was chosen for them. Pixels that a narrow
 * arithmetic cannot hold, such as an infinite one, are multiplied in float32.
 */
final class Product {
  /** Scratch memory starts with a line for the summary of the narrowing. */
  private static final int ROWS_AT = Grid.LINE_WORDS;

  /** So many words of narrow rows stay in cache while every panel passes over them. */
  private static final int CACHED_WORDS = 64 << 10;

  /** Each part of the panels narrows the pixels again, which so many blocks make up for. */
  private static final int LEAST_PART_BLOCKS = 24;

  private final Cpu cpu;
  private final Matrix matrix;
  private final Arithmetic arithmetic;
  private final Panels panels;
  private final PackedEpilogue epilogue;
  private final Multiplier.Layout layout;
  private final Multiplier narrow;
  private final Multiplier plain;
  private final Routines narrowings = new Routines(NarrowingTile.MAX_PIXELS);
  private final int rowWords;

  Product(Matrix matrix, Arithmetic arithmetic, PackedEpilogue epilogue, Multiplier.Layout layout) {
    this.cpu = matrix.cpu();
    this.matrix = matrix;
    this.arithmetic = arithmetic;
    this.panels = new Panels(cpu, matrix.columns(), arithmetic);
    this.epilogue = epilogue;
    this.layout = layout;
    this.rowWords = arithmetic.rowWords(matrix.depth());
    this.plain = new Multiplier(cpu, panels, epilogue, layout);
    this.narrow =
        arithmetic.isNarrow()
            ? new Multiplier(cpu, panels, epilogue, layout, arithmetic, matrix.depth())
            : plain;
  }

  Panels panels() {
    return panels;
  }

  int depth() {
    return matrix.depth();
  }

  /** From one narrow row to the next. */
  int rowWords() {
    return rowWords;
  }

  long weightBytes() {
    return matrix.bytes(arithmetic);
  }

  /** Fewer pixels than this would fetch a panel of weights for too little work. */
  int leastPixels() {
    return arithmetic == Arithmetic.INT8_X3 ? 2 * Chunks.LEAST_ROWS : Chunks.LEAST_ROWS;
  }

  /** How many pixels {@link #run} narrows at a time. */
  private int capacity() {
    int least = 2 * leastPixels();
    return Math.max(least, CACHED_WORDS / Math.max(1, rowWords) / least * least);
  }

  Chunks chunks(Planning planning, int batch, int rows) {
    Chunks chunks =
        Chunks.of(planning, batch, rows, matrix.depth(), panels, narrow.unit(), leastPixels());
    return chunks.withParts(parts(planning, (long) batch * chunks.count(), chunks.parts()));
  }

  /** Into how many parts to cut the panels of so many tasks, where so many would do for floats. */
  int parts(Planning planning, long tasks, int wanted) {
    int needed = 1;
    while (needed < wanted && !Tasks.shareEvenly(tasks * needed, planning.threads())) {
      needed++;
    }
    return arithmetic.isNarrow()
        ? Math.max(1, Math.min(wanted, panels.blocks() / LEAST_PART_BLOCKS) / needed) * needed
        : wanted;
  }

  /** What {@link #run} needs for at most so many pixels. */
  long scratchFloats(long pixels) {
    return loadedFloats(Math.min(pixels, capacity()));
  }

  /** What {@link #load} needs for so many pixels in each slice. */
  long loadedFloats(long pixels) {
    return arithmetic.isNarrow() ? ROWS_AT + matrix.slices() * sliceWords(pixels) : 0;
  }

  /** A line more than needed, so that the slices do not compete for the same sets of the cache. */
  private long sliceWords(long pixels) {
    return pixels * rowWords + ROWS_AT;
  }

  /**
   * Computes some panels for the job's rows of pixels; see {@link Multiplier#run}. The scratch
   * memory is apart from the input.
   */
  void run(Job job, MemorySegment scratch, int pixels, int first, int end, int firstBlock) {
    if (!arithmetic.isNarrow() || (long) job.rows * pixels <= capacity()) {
      load(job, scratch, pixels).multiply(first, end, firstBlock);
      return;
    }
    int rowsAtOnce = Math.max(1, capacity() / pixels);
    int pieces = Math.ceilDiv(pixels, capacity());
    for (int row = 0; row < job.rows; row += rowsAtOnce) {
      for (int at = 0; at < pieces; at++) {
        int start = Shapes.cut(pixels, pieces, at);
        Job piece = job.copy();
        piece.rows = Math.min(rowsAtOnce, job.rows - row);
        piece.input.offset += row * job.input.rowStride + (long) start * layout.inputStep();
        long distance = row * job.output.rowStride + (long) start * layout.outputStep();
        piece.output.offset += distance;
        piece.operand.offset += distance;
        load(piece, scratch, Shapes.cut(pixels, pieces, at + 1) - start)
            .multiply(first, end, firstBlock);
      }
    }
  }

  /** Computes all panels for rows that follow one another, which {@link #narrow} has made. */
  void runNarrow(Job job, int pixels) {
    job.weights.memory = matrix.packed(arithmetic, panels).orElseThrow(Handover.DoesNotFit::new);
    new Loaded(narrow, job, pixels, 1).multiply(0, panels.count(), 0);
  }

  /**
   * As {@link #run} in plain Java, where a weight that is absent does not meet its input at all.
   */
  void runSparse(Job job, int pixels, int first, int end, int firstBlock) {
    Cpu sparse = cpu.with(ScalarKernels.skippingAbsentWeights(cpu.kernels()));
    inFloats(new Multiplier(sparse, panels, epilogue, layout), job, pixels)
        .multiply(first, end, firstBlock);
  }

  /** Readies the job's input for any number of panels. The job's groups are the matrix's slices. */
  Loaded load(Job job, MemorySegment scratch, int pixels) {
    MemorySegment weights =
        arithmetic.isNarrow() ? matrix.packed(arithmetic, panels).orElse(null) : null;
    if (weights == null || !narrowInto(scratch, job, pixels)) {
      return inFloats(plain, job, pixels);
    }
    Job rows = job.copy();
    rows.input
        .at(scratch, ROWS_AT)
        .strides(sliceWords((long) job.rows * pixels), (long) pixels * rowWords, 0);
    rows.weights.memory = weights;
    // Whole rows of an image follow one another, and then tiles need not end with them.
    boolean joins = job.output.rowStride == (long) pixels * layout.outputStep();
    rows.rows = joins ? 1 : job.rows;
    return new Loaded(narrow, rows, joins ? job.rows * pixels : pixels, matrix.slices());
  }

  private Loaded inFloats(Multiplier multiplier, Job job, int pixels) {
    Job copy = job.copy();
    copy.weights.memory = matrix.floats(job, panels);
    return new Loaded(multiplier, copy, pixels, matrix.slices());
  }

  private boolean narrowInto(MemorySegment scratch, Job given, int pixels) {
    Job job = given.copy();
    job.output
        .at(scratch, ROWS_AT)
        .strides(sliceWords((long) job.rows * pixels), (long) pixels * rowWords, 0);
    job.operand.at(scratch, 0).strides(0, 0, 0);
    return narrow(job, pixels);
  }

  /**
   * Turns the job's input into rows at its output, and tells whether they stand for the pixels. It
   * needs one float at the operand.
   */
  boolean narrow(Job job, int pixels) {
    int group = NarrowingTile.MAX_PIXELS;
    job.input.tileStride = (long) group * layout.inputStep();
    job.output.tileStride = (long) group * rowWords;
    int whole = pixels / group;
    if (whole > 0 && !narrowTiles(job, group, whole)) {
      return false;
    }
    job.input.offset += whole * job.input.tileStride;
    job.output.offset += whole * job.output.tileStride;
    return pixels % group == 0 || narrowTiles(job, pixels % group, 1);
  }

  private boolean narrowTiles(Job job, int pixels, int tiles) {
    job.tiles = tiles;
    narrowings
        .get(
            cpu,
            pixels,
            () ->
                new NarrowingTile(
                    arithmetic, pixels, matrix.depth(), layout.tailDepth(), layout.inputStep()))
        .run(job);
    return Float.isFinite(job.operand.memory.getAtIndex(JAVA_FLOAT, job.operand.offset));
  }

  /** An input that is ready. The caller may aim its job's output anew for each multiplication. */
  record Loaded(Multiplier multiplier, Job job, int pixels, int slices) {
    /** With several slices, one panel at a time. */
    void multiply(int first, int end, int firstBlock) {
      Panels panels = multiplier.panels();
      long blockWords = multiplier.blockWords(job);
      job.weights.strides(panels.width(first) * blockWords, 0, 0).offset =
          panels.start(first) * blockWords * slices;
      multiplier.run(job, pixels, first, end, firstBlock);
    }
  }
}
