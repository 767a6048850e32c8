package dev.oarlock.ops.cpu.internal.tuned;

import dev.oarlock.core.op.Planning;
import dev.oarlock.ops.cpu.micro.Job;
import dev.oarlock.ops.cpu.micro.Pairing;
import dev.oarlock.ops.cpu.micro.Tile;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Optional;

/**
 * Weights for a {@link Pairing}. A product scales its rows into scratch memory, and reads them
 * there.
 */
final class PairedMatrix implements Matrix {
  /** Estimated costs of scaling a row, in the time of one vector multiply-add. */
  private static final int ROW_COST = 30;

  private static final int INPUT_BLOCK_COST = 6;
  private static final int OUTPUT_BLOCK_COST = 3;

  /** Each part of the panels scales the rows anew, which takes this many blocks to repay. */
  private static final int LEAST_BLOCKS = 24;

  private final Cpu cpu;
  private final Pairing pairing;
  private final int depth;
  private final int depthBlocks;
  private final Panels panels;
  private final MemorySegment factors;
  private final MemorySegment weights;

  private PairedMatrix(Cpu cpu, Pairing pairing, int depth, int columns, Balance balance) {
    this.cpu = cpu;
    this.pairing = pairing;
    this.depth = depth;
    this.depthBlocks = cpu.blocks(depth);
    this.panels = new Panels(cpu, columns, pairing.blocks(), pairing.blocks());
    this.factors = cpu.keep(balance.factors());
    this.weights = cpu.keep(panels.pack(packedDepth(), balance::fill));
  }

  /** Empty where the plain product is as fast, or more exact by far. */
  static Optional<Matrix> pack(Cpu cpu, int depth, int columns, Panels.Column source) {
    Pairing pairing = cpu.kernels().pairing().orElse(null);
    if (pairing == null) {
      return Optional.empty();
    }
    long in = cpu.blocks(depth);
    long out = cpu.blocks(columns);
    long cost =
        in * out * (cpu.lanes() - pairing.pairs())
            + in * INPUT_BLOCK_COST
            + out * OUTPUT_BLOCK_COST
            + ROW_COST;
    if (cost >= depth * out) {
      return Optional.empty();
    }
    Balance balance = new Balance(pairing, cpu.lanes(), depth, columns, source);
    return balance.suits()
        ? Optional.of(new PairedMatrix(cpu, pairing, depth, columns, balance))
        : Optional.empty();
  }

  private int packedDepth() {
    return depthBlocks * cpu.lanes() + Tile.PairedProduct.EXTRA;
  }

  @Override
  public Panels panels() {
    return panels;
  }

  @Override
  public Chunks chunks(Planning planning, int batch, int rows) {
    return Chunks.of(planning, batch, rows, depth, panels, pairing.pixels())
        .withPartsOf(LEAST_BLOCKS / pairing.blocks(), planning.threads(), batch);
  }

  @Override
  public long scratchFloats(int rows) {
    return (long) rows * (depthBlocks + Tile.PairedProduct.EXTRA) * cpu.lanes();
  }

  @Override
  public Product prepare(Finish finish, int inputStep, int outputStep, int lastLanes) {
    return new Tiles(finish, inputStep, outputStep, lastLanes);
  }

  private final class Tiles implements Product {
    private final Finish finish;
    private final int inputStep;
    private final int outputStep;
    private final int lastLanes;
    private final Routines scaling = new Routines(pairing.pixels());

    /** By the panel's width, with 0 for the last panel. */
    private final Routines[] multiplying = new Routines[pairing.blocks() + 1];

    Tiles(Finish finish, int inputStep, int outputStep, int lastLanes) {
      this.finish = finish;
      this.inputStep = inputStep;
      this.outputStep = outputStep;
      this.lastLanes = lastLanes;
      Arrays.setAll(multiplying, _ -> new Routines(pairing.pixels()));
    }

    @Override
    public void run(Job given, MemorySegment scratch, int rows, int firstPanel, int endPanel) {
      // Tiles of nearly equal size, so that none is left with too few accumulators to be fast.
      int tiles = Math.ceilDiv(rows, pairing.pixels());
      int small = rows / tiles;
      int larger = rows % tiles;
      int split = larger * (small + 1);
      Job job = new Job(given.arguments);
      job.depthBlocks = depth / cpu.lanes();
      job.input.inner(given.input.innerStride).memory = given.input.memory;
      job.weights.at(factors, 0);
      job.output.memory = scratch;
      scale(job, given.input.offset, 0, small + 1, larger);
      scale(job, given.input.offset, split, small, tiles - larger);

      job.depthBlocks = depthBlocks;
      job.input.memory = scratch;
      job.output.inner(given.output.innerStride).memory = given.output.memory;
      job.operand.inner(given.output.innerStride).memory = given.operand.memory;
      for (int panel = firstPanel; panel < endPanel; panel++) {
        int block = panels.start(panel);
        long output =
            given.output.offset + (block - panels.start(firstPanel)) * given.output.innerStride;
        job.weights.at(weights, (long) block * packedDepth() * cpu.lanes());
        job.parameters.at(finish.parameters(), block * finish.blockStride());
        multiply(job, panel, output, 0, small + 1, larger);
        multiply(job, panel, output, split, small, tiles - larger);
      }
    }

    private void scale(Job job, long input, int row, int pixels, int tiles) {
      if (tiles > 0) {
        job.input.strides(0, 0, (long) pixels * inputStep).offset = input + (long) row * inputStep;
        job.output.strides(0, 0, scratchFloats(pixels)).offset = scratchFloats(row);
        scaling
            .get(
                cpu,
                pixels,
                () -> new Tile.Scaling(pixels, pairing.pairs(), depth % cpu.lanes(), inputStep))
            .run(job.loops(1, 1, tiles));
      }
    }

    private void multiply(Job job, int panel, long output, int row, int pixels, int tiles) {
      if (tiles > 0) {
        boolean last = panel == panels.count() - 1;
        int width = panels.width(panel);
        job.input.strides(0, 0, scratchFloats(pixels)).offset = scratchFloats(row);
        job.output.strides(0, 0, (long) pixels * outputStep).offset =
            output + (long) row * outputStep;
        job.operand.strides(0, 0, job.output.tileStride).offset = job.output.offset;
        multiplying[last ? 0 : width]
            .get(
                cpu,
                pixels,
                () ->
                    new Tile.PairedProduct(
                        pixels,
                        width,
                        pairing.pairs(),
                        outputStep,
                        last ? lastLanes : cpu.lanes(),
                        finish.epilogue()))
            .run(job.loops(1, 1, tiles));
      }
    }
  }
}
