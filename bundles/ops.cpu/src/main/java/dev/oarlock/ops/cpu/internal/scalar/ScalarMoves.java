package dev.oarlock.ops.cpu.internal.scalar;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import dev.oarlock.ops.cpu.micro.Job;
import dev.oarlock.ops.cpu.micro.Tile;

/** The tiles that multiply nothing. */
final class ScalarMoves {
  private ScalarMoves() {}

  static final class Pointwise extends ScalarTile {
    private final Tile.Pointwise tile;

    Pointwise(Tile.Pointwise tile, Job job, int lanes) {
      super(tile, job, lanes);
      this.tile = tile;
    }

    @Override
    void compute() {
      for (int pixel = 0; pixel < tile.pixels(); pixel++) {
        read(
            job.input,
            position(job.input) + (long) (pixel / tile.repeat()) * lanes,
            results,
            pixel * lanes,
            tile.usedLanes());
      }
    }
  }

  static final class Total extends ScalarTile {
    private final long vectors;

    Total(Tile.Total tile, Job job, int lanes) {
      super(tile, job, lanes);
      this.vectors = (long) job.outerTaps * Tile.Total.RUN + tile.tail();
    }

    @Override
    void compute() {
      double[] sums = new double[lanes];
      long position = position(job.input);
      for (long vector = 0; vector < vectors; vector++) {
        for (int lane = 0; lane < lanes; lane++) {
          sums[lane] += job.input.memory.getAtIndex(JAVA_FLOAT, position++);
        }
      }
      for (int lane = 0; lane < lanes; lane++) {
        results[lane] = (float) sums[lane];
      }
    }
  }
}
