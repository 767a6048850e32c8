package dev.oarlock.ops.cpu.internal.scalar;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import dev.oarlock.ops.cpu.micro.Grid;
import dev.oarlock.ops.cpu.micro.Job;
import dev.oarlock.ops.cpu.micro.Tile;

/**
 * The two tiles of a {@link Pairing}. Plain Java gains nothing by them, but says what they mean.
 */
final class ScalarPairs {
  private ScalarPairs() {}

  private static float get(Grid grid, long position) {
    return grid.memory.getAtIndex(JAVA_FLOAT, position);
  }

  static final class Scaling extends ScalarTile {
    private final Tile.Scaling tile;

    Scaling(Tile.Scaling tile, Job job, int lanes) {
      super(tile, job, lanes);
      this.tile = tile;
    }

    @Override
    void compute() {
      int depth = job.depthBlocks * lanes + tile.tailDepth();
      for (int pixel = 0; pixel < tile.pixels(); pixel++) {
        float[] row = new float[Math.ceilDiv(depth, lanes) * lanes];
        float size = Tile.Scaling.LEAST_SIZE;
        for (int k = 0; k < depth; k++) {
          long position =
              position(job.input)
                  + (long) pixel * tile.inputStep()
                  + k / lanes * job.input.innerStride
                  + k % lanes;
          row[k] = get(job.input, position) * get(job.weights, position(job.weights) + k);
          size += Math.abs(row[k]);
        }
        float term = 0;
        for (int k = 0; k < row.length; k++) {
          row[k] /= size;
          term -= k % 2 == 1 && k % lanes < 2 * tile.pairs() ? row[k - 1] * row[k] : 0;
          set(Tile.PairedProduct.EXTRA + k / lanes, pixel, k % lanes, row[k]);
        }
        for (int lane = 0; lane < lanes; lane++) {
          set(0, pixel, lane, term);
          set(1, pixel, lane, size);
        }
      }
    }

    private void set(int line, int pixel, int lane, float value) {
      job.output.memory.setAtIndex(
          JAVA_FLOAT,
          position(job.output) + ((long) line * tile.pixels() + pixel) * lanes + lane,
          value);
    }
  }

  static final class Product extends ScalarTile {
    private final Tile.PairedProduct tile;

    Product(Tile.PairedProduct tile, Job job, int lanes) {
      super(tile, job, lanes);
      this.tile = tile;
    }

    @Override
    void compute() {
      int depth = job.depthBlocks * lanes;
      for (int column = 0; column < tile.blocks() * lanes; column++) {
        for (int pixel = 0; pixel < tile.pixels(); pixel++) {
          float sum = input(pixel, -2 * lanes + column % lanes) + weight(column, -1);
          for (int k = 0; k < depth; k++) {
            if (k % lanes >= 2 * tile.pairs()) {
              sum += input(pixel, k) * weight(column, k);
            } else if (k % 2 == 0) {
              sum +=
                  (input(pixel, k) + weight(column, k + 1))
                      * (input(pixel, k + 1) + weight(column, k));
            }
          }
          results[(column / lanes * tile.pixels() + pixel) * lanes + column % lanes] =
              sum * input(pixel, -lanes + column % lanes) * weight(column, depth);
        }
      }
    }

    private float input(int pixel, int k) {
      long line = Tile.PairedProduct.EXTRA + Math.floorDiv((long) k, lanes);
      return get(
          job.input,
          position(job.input) + (line * tile.pixels() + pixel) * lanes + Math.floorMod(k, lanes));
    }

    private float weight(int column, int k) {
      return get(job.weights, position(job.weights) + (k + 1L) * tile.blocks() * lanes + column);
    }
  }
}
