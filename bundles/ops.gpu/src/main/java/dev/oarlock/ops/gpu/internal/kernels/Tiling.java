package dev.oarlock.ops.gpu.internal.kernels;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How a batch of products is cut into tiles, and their depth into splits of so many slices. It is
 * chosen by estimate and not by a clock, so that a device gives the same answer in every run.
 */
record Tiling(Product product, Arithmetic arithmetic, Tile tile, int slices) {
  private static final int[] SPLITS = {1, 2, 3, 4, 6, 8, 12, 16, 32};

  // The nanoseconds of the launch that adds the splits, and of each sum in it for one
  // multiprocessor.
  private static final double FINISHING = 2500;
  private static final double FINISHING_SUM = 0.33;

  static Tiling fastest(Product product, Arithmetic arithmetic, int multiprocessors) {
    return Tile.ALL.stream()
        .flatMap(
            tile ->
                IntStream.of(SPLITS)
                    .map(splits -> Math.ceilDiv(product.quads(), tile.quads() * splits))
                    .mapToObj(slices -> new Tiling(product, arithmetic, tile, Math.max(1, slices))))
        .min(Comparator.comparingDouble(tiling -> tiling.nanos(multiprocessors)))
        .orElseThrow();
  }

  /** A full multiprocessor is bound by its blocks' work, and an emptier one by their waiting. */
  private double nanos(int multiprocessors) {
    double sums = (double) tile.rows() * tile.columns();
    double step = arithmetic.term() * sums + arithmetic.fetch() * (tile.rows() + tile.columns());
    double work = step * tile.depth() * slices + arithmetic.sum() * sums;
    double waiting = arithmetic.block() + arithmetic.slice() * slices;
    long each = Math.ceilDiv(blocks(), multiprocessors);
    double finishing = FINISHING + FINISHING_SUM * product.size() * splits() / multiprocessors;
    return Math.hypot(each * work, Math.ceilDiv(each, tile.resident()) * (work + waiting))
        + (splits() > 1 ? finishing : 0);
  }

  private int splits() {
    return Math.max(1, Math.ceilDiv(product.quads(), slices * tile.quads()));
  }

  private long blocks() {
    return (long) product.count() * rowTiles() * columnTiles() * splits();
  }

  private int rowTiles() {
    return Math.ceilDiv(product.rows(), tile.rows());
  }

  private int columnTiles() {
    return Math.ceilDiv(product.columns(), tile.columns());
  }

  FusedLayer.Sums sums() {
    int[] struct =
        Structs.join(
            Structs.divisors(rowTiles(), columnTiles(), splits()),
            new int[] {slices * tile.quads(), product.size()});
    return new FusedLayer.Sums(
        tile.function(arithmetic),
        Math.toIntExact(blocks()),
        tile.threads(),
        splits(),
        List.of(product.struct(), struct));
  }
}
