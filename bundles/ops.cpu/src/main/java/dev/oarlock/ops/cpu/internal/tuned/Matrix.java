package dev.oarlock.ops.cpu.internal.tuned;

import dev.oarlock.core.Precision;
import dev.oarlock.ops.cpu.micro.Arithmetic;
import dev.oarlock.ops.cpu.micro.Grid;
import dev.oarlock.ops.cpu.micro.Job;
import dev.oarlock.ops.cpu.micro.KernelCache;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A layer's weights, and what a product with them costs. They are packed at first use, for the
 * arithmetic that suits the input's size: panel after panel, and in each its slices.
 */
final class Matrix {
  // Costs count the time of one multiply-add of vectors.
  private static final double BYTES_FETCHED_PER_COST = 3;
  private static final double NARROWING_COST = 8;
  private static final double NORM_COST = 8;
  private static final double INTEGER_SUM_COST = 3;
  private static final double CROSSED_SUM_COST = 6;
  private static final double CROSSED_NARROWING_FACTOR = 1.4;
  private static final double MATRIX_SUM_COST = 12;

  /** Weights of this size stay in the second-level cache from one pass to the next. */
  private static final long CACHED_BYTES = 1 << 20;

  /** With fewer rows a product waits for memory, and would be rounded for nothing. */
  private static final int LEAST_NARROW_ROWS = 12;

  /** Shallower layers gain little, and stand early, where one channel often drowns the others. */
  private static final int LEAST_NARROW_DEPTH = 64;

  /**
   * All that decides a matrix's values, by which the {@link KernelCache} knows it.
   *
   * @param scale the factor of each output channel
   * @param arrangement tells apart the matrices that can be made of those
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Origin(Weights weights, float[] scale, String arrangement) {}

  private record Packing(Arithmetic arithmetic, int panels, PackedWeights weights) {}

  private final Cpu cpu;
  private final int depth;
  private final int columns;
  private final int slices;
  private final Origin origin;
  private final Panels.Column source;

  /** Every task looks here, so it is replaced and never changed. It has a few at most. */
  @SuppressWarnings("VolatileArrayField")
  private volatile Packing[] packings = {};

  /** Where trainable weights lie in a job's, in bytes; negative for constant ones. */
  private long placeInJob = -1;

  /** Null until it is asked. */
  private @Nullable Boolean ignoresAnInput;

  /** The source makes its columns of the origin. */
  Matrix(Cpu cpu, int depth, int columns, Origin origin, Panels.Column source) {
    this(cpu, depth, columns, 1, origin, source);
  }

  /** Several matrices of one shape: the source gives a column of each, one after another. */
  Matrix(Cpu cpu, int depth, int columns, int slices, Origin origin, Panels.Column source) {
    this.cpu = cpu;
    this.depth = depth;
    this.columns = columns;
    this.slices = slices;
    this.origin = origin;
    this.source = source;
  }

  /**
   * One whose values change, so that each run packs them as floats at this byte of its own memory.
   */
  static Matrix trainable(Cpu cpu, int depth, int columns, long place) {
    Matrix matrix =
        new Matrix(cpu, depth, columns, new Origin(Weights.NONE, new float[0], ""), (_, _) -> {});
    matrix.placeInJob = place;
    return matrix;
  }

  Cpu cpu() {
    return cpu;
  }

  int depth() {
    return depth;
  }

  int columns() {
    return columns;
  }

  int slices() {
    return slices;
  }

  /** The cheapest arithmetic that the model's precision allows. */
  Arithmetic fastest(long rows) {
    return fastest(rows, rows);
  }

  /** The same, where the weights are read once for each pass. */
  Arithmetic fastest(long rows, long rowsPerPass) {
    boolean mayNarrow =
        placeInJob < 0
            && cpu.precision() == Precision.FAST
            && rows >= LEAST_NARROW_ROWS
            && (long) depth * slices >= LEAST_NARROW_DEPTH
            && depth <= Arithmetic.MAX_DEPTH;
    Arithmetic best = Arithmetic.FLOAT32;
    if (!mayNarrow) {
      return best;
    }
    // A narrow arithmetic must win clearly, since the costs are estimates.
    double least = 0.85 * cost(best, rows, rowsPerPass);
    for (Arithmetic other : Arithmetic.values()) {
      double cost = other.isNarrow() ? cost(other, rows, rowsPerPass) : least;
      if (cost < least && (other != Arithmetic.INT16_WINOGRAD || canSpareABit())) {
        best = other;
        least = cost;
      }
    }
    return best;
  }

  private synchronized boolean canSpareABit() {
    if (ignoresAnInput == null) {
      ignoresAnInput = IgnoredInputs.exist(source, depth * slices, columns);
    }
    return !ignoresAnInput;
  }

  /** Arithmetic and fetching overlap, though not wholly. */
  double cost(Arithmetic arithmetic, long rows, long rowsPerPass) {
    int blocks = cpu.blocks(columns);
    double perSum = arithmetic.paddedDepth(depth) * cpu.kernels().relativeCost(arithmetic);
    double narrowing = NARROWING_COST * cpu.blocks(depth) + NORM_COST;
    double perRow =
        switch (arithmetic) {
          case FLOAT32 -> blocks * perSum;
          case INT16 -> blocks * (perSum + INTEGER_SUM_COST) + narrowing;
          case INT16_WINOGRAD ->
              blocks * (perSum + CROSSED_SUM_COST) + narrowing * CROSSED_NARROWING_FACTOR;
          case INT8_X3 -> blocks * (perSum + MATRIX_SUM_COST) + narrowing;
        };
    double computing = perRow * rows * slices;
    long bytes = bytes(arithmetic);
    double passes = bytes > CACHED_BYTES ? Math.ceilDiv(rows, Math.max(1, rowsPerPass)) : 1;
    double fetching = passes * bytes / BYTES_FETCHED_PER_COST;
    return Math.max(computing, fetching) + Math.min(computing, fetching) / 4;
  }

  long bytes(Arithmetic arithmetic) {
    return Grid.bytes(
        (long) arithmetic.columnWords(depth) * slices * cpu.blocks(columns) * cpu.lanes());
  }

  /** The weights in float32, for a job. */
  MemorySegment floats(Job job, Panels panels) {
    return placeInJob < 0
        ? packed(Arithmetic.FLOAT32, panels).orElseThrow()
        : job.weights.memory.asSlice(placeInJob);
  }

  /** Packs the present values of one panel of a trainable matrix into a run's memory. */
  void repack(Panels.Column values, Panels panels, int panel, MemorySegment into) {
    new PanelPacker(this, values, Arithmetic.FLOAT32, panels).pack(panel, into.asSlice(placeInJob));
  }

  /** Empty if the arithmetic cannot hold some weight, which float32 always can. */
  Optional<MemorySegment> packed(Arithmetic arithmetic, Panels panels) {
    PackedWeights weights = find(arithmetic, panels);
    return (weights != null ? weights : begin(arithmetic, panels)).get();
  }

  private @Nullable PackedWeights find(Arithmetic arithmetic, Panels panels) {
    for (Packing packing : packings) {
      if (packing.arithmetic == arithmetic && packing.panels == panels.count()) {
        return packing.weights;
      }
    }
    return null;
  }

  private synchronized PackedWeights begin(Arithmetic arithmetic, Panels panels) {
    PackedWeights weights = find(arithmetic, panels);
    if (weights == null) {
      weights = start(arithmetic, panels, cpu.take(bytes(arithmetic)));
      Packing[] more = Arrays.copyOf(packings, packings.length + 1);
      more[packings.length] = new Packing(arithmetic, panels.count(), weights);
      packings = more;
    }
    return weights;
  }

  private PackedWeights start(Arithmetic arithmetic, Panels panels, MemorySegment memory) {
    // Floats are only rearranged, which takes no longer than reading them back.
    Optional<KernelCache.Entry> cached =
        arithmetic.isNarrow() ? cacheEntry(arithmetic, panels) : Optional.empty();
    if (cached.isPresent() && cached.get().read(memory::copyFrom)) {
      origin.weights.release();
      return new PackedWeights(memory);
    }
    PackedWeights.Sequel sequel =
        fits -> {
          cached.filter(_ -> fits).ifPresent(entry -> entry.write(memory));
          origin.weights.release();
        };
    return source instanceof RowMajor rows && !arithmetic.isNarrow()
        ? new PackedWeights(
            memory, rows.bands(), () -> rows.new BandPacker(panels, cpu.lanes()), sequel)
        : new PackedWeights(
            memory,
            panels.count(),
            () -> new PanelPacker(this, source, arithmetic, panels),
            sequel);
  }

  private Optional<KernelCache.Entry> cacheEntry(Arithmetic arithmetic, Panels panels) {
    int[] sizes = {depth, columns, slices, cpu.lanes(), panels.count()};
    return cpu.cache()
        .entry(
            arithmetic + Arrays.toString(sizes) + origin.arrangement,
            MemorySegment.ofArray(origin.scale),
            origin.weights.memory());
  }
}
