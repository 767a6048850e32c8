package dev.oarlock.ops.cpu.internal.tuned;

import dev.oarlock.ops.cpu.micro.Arithmetic;
import dev.oarlock.ops.cpu.micro.Job;
import dev.oarlock.ops.cpu.micro.NarrowProductTile;
import dev.oarlock.ops.cpu.micro.ProductTile;
import dev.oarlock.ops.cpu.micro.Tile;
import java.util.Arrays;

/** Covers a row of pixels and a range of panels with product tiles. */
final class Multiplier {
  /** Panels that share a call pass over the pixels twice, so their weights must stay in cache. */
  private static final long SHARING_WORDS = 40 << 10;

  private static final long MATRIX_SHARING_WORDS = 64 << 10;

  /**
   * Where the pixels lie; see {@link ProductTile}.
   *
   * @param lastLanes how many lanes of the last block are stored
   */
  record Layout(int tailDepth, int inputStep, int outputStep, int lastLanes) {
    /** From one blocked image to another. */
    static Layout ofBlocks(Cpu cpu, int depth) {
      return new Layout(depth % cpu.lanes(), cpu.lanes(), cpu.lanes(), cpu.lanes());
    }

    /** From one plain matrix to another. */
    static Layout ofRows(Cpu cpu, int depth, int columns) {
      return new Layout(depth % cpu.lanes(), depth, columns, (columns - 1) % cpu.lanes() + 1);
    }
  }

  private final Cpu cpu;
  private final int lanes;
  private final Panels panels;
  private final PackedEpilogue epilogue;
  private final Layout layout;
  private final Arithmetic arithmetic;
  private final int narrowDepth;
  private final int inputStep;
  private final int pixelGroup;

  /** Whether the last panel needs tiles of its own. */
  private final boolean endsApart;

  /** By the panel's width, with 0 for a last panel that is apart. */
  private final Routines[] routines;

  /** In float32, through the job's taps. */
  Multiplier(Cpu cpu, Panels panels, PackedEpilogue epilogue, Layout layout) {
    this(cpu, panels, epilogue, layout, Arithmetic.FLOAT32, 0);
  }

  /** Of narrow rows of that depth, which follow one another. */
  Multiplier(
      Cpu cpu,
      Panels panels,
      PackedEpilogue epilogue,
      Layout layout,
      Arithmetic arithmetic,
      int depth) {
    boolean floats = arithmetic == Arithmetic.FLOAT32;
    this.cpu = cpu;
    this.lanes = cpu.lanes();
    this.panels = panels;
    this.epilogue = epilogue;
    this.layout = layout;
    this.arithmetic = arithmetic;
    this.narrowDepth = depth;
    this.inputStep = floats ? layout.inputStep : arithmetic.rowWords(depth);
    this.pixelGroup = cpu.kernels().pixelGroup();
    this.endsApart = layout.lastLanes < lanes || (floats && panels.endsNarrow());
    this.routines = new Routines[cpu.kernels().maxPanelBlocks() + 1];
    Arrays.setAll(routines, _ -> new Routines(mostPixels(1)));
  }

  Panels panels() {
    return panels;
  }

  /** A number of pixels that fills the tiles of every panel. */
  int unit() {
    if (pixelGroup > 1) {
      return pixelGroup;
    }
    return arithmetic == Arithmetic.INT16_WINOGRAD ? cpu.kernels().accumulators() : mostPixels(1);
  }

  private int mostPixels(int width) {
    return arithmetic.maxPixels(cpu.kernels(), width);
  }

  /** The words of weights for one block of output channels. */
  long blockWords(Job job) {
    return lanes
        * (arithmetic == Arithmetic.FLOAT32
            ? job.depth(layout.tailDepth, lanes)
            : arithmetic.columnWords(narrowDepth));
  }

  /**
   * Runs the panels from {@code first} up to {@code end}. The caller has set the job's groups, rows
   * and taps, and aimed the grids at the first pixel and the first of these panels. The operand
   * moves as the output does, but from block to block.
   *
   * @param firstBlock where the layer's parameters for panel 0 are
   */
  void run(Job job, int pixels, int first, int end, int firstBlock) {
    long input = job.input.offset;
    long weights = job.weights.offset;
    long output = job.output.offset;
    long operand = job.operand.offset;
    long blockWords = blockWords(job);
    boolean hasGroups = job.groups > 1;
    for (int panel = first, count; panel < end; panel += count) {
      int block = panels.start(panel) - panels.start(first);
      int width = panels.width(panel);
      count = hasGroups ? 1 : sharing(panel, end, width * blockWords);
      if (!hasGroups) {
        job.groups = count;
        job.input.groupStride = 0;
        job.weights.groupStride = width * blockWords;
        job.output.groupStride = width * job.output.innerStride;
      }
      job.operand.strides(
          hasGroups ? job.output.groupStride : width * job.operand.innerStride,
          job.output.rowStride,
          0);
      job.weights.offset = weights + block * blockWords;
      job.parameters
          .at(epilogue.parameters(), (firstBlock + panels.start(panel)) * epilogue.blockStride())
          .strides(hasGroups ? 0 : width * epilogue.blockStride(), 0, 0);
      job.input.offset = input;
      job.output.offset = output + block * job.output.innerStride;
      job.operand.offset = operand + block * job.operand.innerStride;
      cover(job, panel, pixels, width * blockWords);
    }
    job.groups = hasGroups ? job.groups : 1;
    job.input.offset = input;
  }

  /**
   * How many panels from this one on run in one call. A call costs as much as a few tiles, and more
   * before Java has optimised it; and a matrix unit is slow to start and stop.
   */
  private int sharing(int panel, int end, long panelWords) {
    int last = endsApart ? Math.min(end, panels.count() - 1) : end;
    long most = arithmetic == Arithmetic.INT8_X3 ? MATRIX_SHARING_WORDS : SHARING_WORDS;
    int width = panels.width(panel);
    int count = 1;
    while (panel + count < last
        && (count + 1) * panelWords <= most
        && panels.width(panel + count) == width) {
      count++;
    }
    return count;
  }

  /** With tiles of nearly equal size, so that none is left with too few sums to be fast. */
  private void cover(Job job, int panel, int pixels, long panelWords) {
    int groups = pixels / pixelGroup;
    int tiles = Math.ceilDiv(groups, mostPixels(panels.width(panel)) / pixelGroup);
    int small = groups / Math.max(1, tiles) * pixelGroup;
    int larger = groups % Math.max(1, tiles);
    long wordsPerTile = job.groups * panelWords / Math.max(1, tiles);
    // A matrix unit fetches the next panel; other kernels those of the next call.
    job.prefetchOffset =
        job.weights.offset + (arithmetic == Arithmetic.INT8_X3 ? 1 : job.groups) * panelWords;
    runTiles(job, panel, small + pixelGroup, larger, wordsPerTile);
    runTiles(job, panel, small, tiles - larger, wordsPerTile);
    runTiles(job, panel, pixels % pixelGroup, Math.min(1, pixels % pixelGroup), 0);
  }

  /** Moves the job on past the tiles. */
  private void runTiles(Job job, int panel, int pixels, int tiles, long prefetchedPerTile) {
    if (tiles == 0) {
      return;
    }
    job.tiles = tiles;
    job.input.tileStride = (long) pixels * inputStep;
    job.output.tileStride = (long) pixels * layout.outputStep;
    job.operand.tileStride = job.output.tileStride;
    job.prefetchWords = tiles * prefetchedPerTile;
    boolean apart = endsApart && panel == panels.count() - 1;
    int width = panels.width(panel);
    routines[apart ? 0 : width].get(cpu, pixels, () -> tile(pixels, width, apart)).run(job);
    job.input.offset += tiles * job.input.tileStride;
    job.output.offset += tiles * job.output.tileStride;
    job.operand.offset += tiles * job.operand.tileStride;
    job.prefetchOffset += job.prefetchWords;
  }

  private Tile tile(int pixels, int width, boolean last) {
    int stored = last ? layout.lastLanes : lanes;
    return arithmetic == Arithmetic.FLOAT32
        ? new ProductTile(
            pixels,
            width,
            layout.tailDepth,
            inputStep,
            layout.outputStep,
            stored,
            epilogue.stages(),
            last && panels.endsNarrow())
        : new NarrowProductTile(
            arithmetic, pixels, width, narrowDepth, layout.outputStep, stored, epilogue.stages());
  }
}
