package dev.oarlock.ops.cpu.internal.tuned;

import dev.oarlock.ops.cpu.shared.Chain;
import dev.oarlock.ops.cpu.shared.Shapes;
import dev.oarlock.ops.cpu.shared.Sliding;

import static dev.oarlock.ops.cpu.micro.Winograd.OUTPUT;
import static dev.oarlock.ops.cpu.micro.Winograd.PATCH;
import static dev.oarlock.ops.cpu.micro.Winograd.POINTS;

import dev.oarlock.core.op.Planning;
import dev.oarlock.ops.cpu.micro.Job;
import dev.oarlock.ops.cpu.micro.Routine;
import dev.oarlock.ops.cpu.micro.Tile;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A 3x3 convolution by Winograd's F(4, 3), with a quarter of the multiplications. A task transforms
 * a few dozen patches, runs 36 products over them, and transforms back, all in cache.
 */
final class WinogradConvolution {
  private static final int TILES_PER_TASK = 24;

  /** Estimated costs, in the time of one vector multiply-add. */
  private static final int TRANSFORM_COST = 300;

  private static final int BYTES_FETCHED_PER_COST = 3;

  private final Cpu cpu;
  private final Filter filter;
  private final float[] scale;
  private final Panels panels;
  private @Nullable MemorySegment packed;

  WinogradConvolution(Cpu cpu, Filter filter, float[] scale) {
    this.cpu = cpu;
    this.filter = filter;
    this.scale = scale;
    this.panels = new Panels(cpu, filter.outputs());
  }

  /** It loses with few channels, to its transforms, and with few pixels, to its larger weights. */
  boolean wins(Sliding.Axis rows, Sliding.Axis columns) {
    if (!applies(rows) || !applies(columns) || filter.groups() != 1 || filter.isTransposed()) {
      return false;
    }
    double perTap = (double) filter.inputs() * panels.blocks();
    double tiles =
        (double) Math.ceilDiv(rows.output(), OUTPUT) * Math.ceilDiv(columns.output(), OUTPUT);
    double fetch = POINTS * perTap * cpu.lanes() * Float.BYTES / BYTES_FETCHED_PER_COST;
    double cost =
        Math.max(tiles * POINTS * perTap, fetch)
            + tiles * TRANSFORM_COST * (cpu.blocks(filter.inputs()) + panels.blocks());
    return cost < 0.8 * 9 * perTap * rows.output() * columns.output();
  }

  private static boolean applies(Sliding.Axis axis) {
    return axis.kernel() == 3 && axis.stride() == 1 && axis.dilation() == 1;
  }

  Tasks plan(
      Planning planning,
      Blocked in,
      Blocked out,
      Sliding.Axis rows,
      Sliding.Axis columns,
      Finish finish) {
    Batches batches = new Batches(planning, in, out, rows, columns, finish);
    return Tasks.plan(
        planning, in.count() * batches.count * batches.parts, batches.scratchFloats(), batches);
  }

  /** For each panel the 36 points one after another, so that a task reads them as one stream. */
  private synchronized MemorySegment weights() {
    if (packed == null) {
      int inputs = filter.inputs();
      float[] taps = new float[9 * inputs];
      float[] half = new float[3 * PATCH * inputs];
      packed =
          cpu.keep(
              panels.pack(
                  POINTS * inputs,
                  (channel, into) -> {
                    for (int tap = 0; tap < 9; tap++) {
                      filter.read(
                          channel,
                          tap / 3,
                          tap % 3,
                          0,
                          inputs,
                          Chain.at(scale, channel),
                          taps,
                          tap * inputs);
                    }
                    spread(taps, 0, half, 0, 3 * inputs);
                    for (int row = 0; row < PATCH; row++) {
                      spread(half, row * 3 * inputs, into, row * PATCH * inputs, inputs);
                    }
                  }));
    }
    return packed;
  }

  /** Evaluates three runs of taps at the six points, each with its Lagrange factor. */
  private static void spread(float[] from, int start, float[] to, int at, int length) {
    for (int index = 0; index < length; index++) {
      double g0 = from[start + index];
      double g1 = from[start + length + index];
      double g2 = from[start + 2 * length + index];
      to[at + index] = (float) (g0 / 4);
      to[at + length + index] = (float) ((g0 + g1 + g2) * (-1.0 / 6));
      to[at + 2 * length + index] = (float) ((g0 - g1 + g2) * (-1.0 / 6));
      to[at + 3 * length + index] = (float) ((g0 + 2 * g1 + 4 * g2) * (1.0 / 24));
      to[at + 4 * length + index] = (float) ((g0 - 2 * g1 + 4 * g2) * (1.0 / 24));
      to[at + 5 * length + index] = (float) g2;
    }
  }

  /**
   * Neighbouring tiles along an axis that the image's edges cut alike.
   *
   * @param skipped how much of the patch lies before the image
   * @param inside how much of it lies in the image
   * @param outputs how many of the tile's outputs exist
   */
  private record Stretch(int first, int end, int skipped, int inside, int outputs) {
    static List<Stretch> along(Sliding.Axis axis) {
      List<Stretch> stretches = new ArrayList<>();
      for (int tile = 0; tile * OUTPUT < axis.output(); tile++) {
        int start = axis.start(tile * OUTPUT);
        int skipped = Math.clamp(-start, 0, PATCH);
        int inside = Math.clamp(axis.input() - start, skipped, PATCH) - skipped;
        int outputs = Math.min(OUTPUT, axis.output() - tile * OUTPUT);
        Stretch last = stretches.isEmpty() ? null : stretches.getLast();
        boolean continues =
            last != null
                && last.skipped == skipped
                && last.inside == inside
                && last.outputs == outputs;
        stretches.add(
            new Stretch(
                continues ? stretches.removeLast().first : tile,
                tile + 1,
                skipped,
                inside,
                outputs));
      }
      return stretches;
    }
  }

  /** A rectangle of tiles, with the routines for the way in and the way out. */
  private record Region(Stretch rows, Stretch columns, Routine forward, Routine backward) {}

  /** The tasks for one input size: by picture, batch of tiles, and part of the panels. */
  private final class Batches implements Tasks.Body {
    private final Blocked in;
    private final Blocked out;
    private final Sliding.Axis rows;
    private final Sliding.Axis columns;
    private final Finish finish;
    private final MemorySegment weights = weights();
    private final List<Region> regions = new ArrayList<>();
    private final Multiplier multiplier;
    private final int lanes = cpu.lanes();
    private final int tilesPerRow;
    private final int tiles;
    private final int batchTiles;
    private final int count;
    private final int parts;

    Batches(
        Planning planning,
        Blocked in,
        Blocked out,
        Sliding.Axis rows,
        Sliding.Axis columns,
        Finish finish) {
      this.in = in;
      this.out = out;
      this.rows = rows;
      this.columns = columns;
      this.finish = finish;
      for (Stretch y : Stretch.along(rows)) {
        for (Stretch x : Stretch.along(columns)) {
          Routine forward =
              cpu.kernels()
                  .compile(new Tile.WinogradInput(y.skipped, y.inside, x.skipped, x.inside));
          regions.add(
              new Region(
                  y,
                  x,
                  forward,
                  cpu.kernels()
                      .compile(new Tile.WinogradOutput(y.outputs, x.outputs, finish.epilogue()))));
        }
      }
      multiplier =
          new Multiplier(cpu, panels, Finish.NONE, filter.inputs() % lanes, lanes, lanes, lanes);
      tilesPerRow = Math.ceilDiv(out.width(), OUTPUT);
      tiles = tilesPerRow * Math.ceilDiv(out.height(), OUTPUT);
      int evenCount = Math.max(1, tiles / TILES_PER_TASK);
      batchTiles = tiles > 8 * TILES_PER_TASK ? TILES_PER_TASK : Math.ceilDiv(tiles, evenCount);
      count = Math.ceilDiv(tiles, batchTiles);
      // Each part transforms the input again, so there are no more of them than threads.
      parts = Tasks.parts(planning.threads(), (long) in.count() * count, panels.count());
    }

    /**
     * One vector more than needed, so that the 36 points do not compete for the same cache sets.
     */
    private long pointStride(int blocks) {
      return ((long) blocks * batchTiles + 16 / lanes) * lanes;
    }

    long scratchFloats() {
      return POINTS * (pointStride(in.blocks()) + pointStride(cpu.kernels().maxPanelBlocks()));
    }

    @Override
    public void run(int task, Job job, MemorySegment scratch) {
      int first = task / parts % count * batchTiles;
      int end = Math.min(tiles, first + batchTiles);
      int picture = task / parts / count;
      MemorySegment image = job.output.memory;
      long blockStride = (long) batchTiles * lanes;
      long products = POINTS * pointStride(in.blocks());
      job.input.strides(in.blockStride(), 0, (long) OUTPUT * lanes).inner(in.rowStride());
      job.output.at(scratch, 0).strides(blockStride, 0, lanes).inner(pointStride(in.blocks()));
      forEachRun(
          first,
          end,
          (region, tile, length) -> {
            int y = Math.max(0, rows.start(tile / tilesPerRow * OUTPUT));
            int x = Math.max(0, columns.start(tile % tilesPerRow * OUTPUT));
            job.input.offset = in.offset(picture, 0, y, x);
            job.output.offset = (long) (tile - first) * lanes;
            region.forward.run(job.loops(in.blocks(), 1, length));
          });
      job.depthBlocks = filter.inputs() / lanes;
      for (int panel = Shapes.cut(panels.count(), parts, task % parts);
          panel < Shapes.cut(panels.count(), parts, task % parts + 1);
          panel++) {
        int block = panels.start(panel);
        int width = panels.width(panel);
        long depthFloats = (long) filter.inputs() * lanes;
        job.input.at(scratch, 0).strides(pointStride(in.blocks()), 0, 0).inner(blockStride);
        job.weights.at(weights, depthFloats * block * POINTS).strides(width * depthFloats, 0, 0);
        job.output.at(scratch, products).strides(pointStride(width), 0, 0).inner(blockStride);
        multiplier.run(job.loops(POINTS, 1, 1), end - first, panel, panel + 1, 0);
        job.input.strides(blockStride, 0, lanes).inner(pointStride(width));
        job.output
            .at(image, 0)
            .strides(out.blockStride(), 0, (long) OUTPUT * lanes)
            .inner(out.rowStride());
        job.operand.strides(out.blockStride(), 0, (long) OUTPUT * lanes).inner(out.rowStride());
        finish.select(job, block);
        forEachRun(
            first,
            end,
            (region, tile, length) -> {
              job.input.offset = products + (long) (tile - first) * lanes;
              job.output.offset =
                  out.offset(
                      picture, block, tile / tilesPerRow * OUTPUT, tile % tilesPerRow * OUTPUT);
              job.operand.offset = job.output.offset;
              region.backward.run(job.loops(width, 1, length));
            });
      }
    }

    /** Visits the tiles of a batch in runs that lie in one row and one region. */
    private void forEachRun(int first, int end, RunVisitor visitor) {
      for (int row = first / tilesPerRow; row * tilesPerRow < end; row++) {
        for (Region region : regions) {
          int from = Math.max(first, row * tilesPerRow + region.columns.first);
          int to = Math.min(end, row * tilesPerRow + region.columns.end);
          if (row >= region.rows.first && row < region.rows.end && from < to) {
            visitor.visit(region, from, to - from);
          }
        }
      }
    }
  }

  @FunctionalInterface
  private interface RunVisitor {
    void visit(Region region, int firstTile, int length);
  }
}
