package dev.oarlock.ops.cpu.internal.tuned;

import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Planning;
import dev.oarlock.ops.cpu.layout.Blocked;
import dev.oarlock.ops.cpu.micro.Arithmetic;
import dev.oarlock.ops.epilogue.Chain;
import dev.oarlock.ops.shared.Sliding;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Convolution as products over the filter's taps, a band of rows at a time. A band that reaches
 * into the padding is first copied with its zeros, so that the tiles know no borders.
 */
final class DirectConvolution {
  final Cpu cpu;
  final Filter filter;
  private final float[] scale;
  final boolean readsPlain;

  /** Groups too narrow for a block are run together, with zeros between them. */
  final int bundles;

  final int depth;

  /** Finds the bands in which Inf or NaN would cross those zeros; null if there are none. */
  final @Nullable NormRange bundled;

  /** By phase of rows, phase of columns and bundle. */
  private final List<Matrix> matrices = new ArrayList<>();

  DirectConvolution(Cpu cpu, Filter filter, float[] scale, boolean readsPlain) {
    this.cpu = cpu;
    this.filter = filter;
    this.scale = scale;
    this.readsPlain = readsPlain;
    int count = filter.groups();
    while (count > 1
        && (filter.groups() % count != 0
            || filter.inputs() / count % cpu.lanes() != 0
            || filter.outputs() / count % cpu.lanes() != 0)) {
      count--;
    }
    this.bundles = count;
    this.depth = filter.inputs() / bundles;
    float[] ones = new float[depth];
    Arrays.fill(ones, 1);
    // Training stops at the first number that is not finite, wherever it spreads.
    this.bundled =
        bundles < filter.groups() && !filter.isTrainable() ? new NormRange(cpu, ones) : null;
  }

  /** Of one picture, where there is one phase and one bundle; see {@link Matrix#cost}. */
  double cost(Sliding.Axis rows, Sliding.Axis columns) {
    Matrix matrix = matrices(rows, columns).getFirst();
    long pixels = (long) rows.output() * columns.output();
    return matrix.cost(matrix.fastest(pixels), pixels, pixels);
  }

  Tasks plan(
      Planning planning,
      Blocked in,
      Blocked out,
      Sliding.Axis rows,
      Sliding.Axis columns,
      PackedEpilogue epilogue) {
    DirectBands bands = new DirectBands(this, planning, in, out, rows, columns, epilogue);
    Tasks tasks = Tasks.plan(planning, bands.tasks(), bands.scratchFloats(), bands);
    if (!filter.isTransposed()) {
      return tasks.or(
          Band.sliding(in, out, rows, bands.scratchFloats(), bands.weightBytes(), bands::runRows));
    }
    return rows.liesSideBySide()
        ? tasks.or(
            new Band(
                in,
                out,
                rows.stride(),
                false,
                1,
                1,
                0,
                bands.scratchFloats(),
                bands.weightBytes(),
                bands::runRows))
        : tasks;
  }

  /** The weights of one bundle for one phase. */
  private record Part(String name, int depth, Panels.Column columns) {}

  private List<Part> parts(Filter values, Sliding.Axis rows, Sliding.Axis columns) {
    List<Part> parts = new ArrayList<>();
    for (int[] ys : Phase.filterTaps(rows, filter.isTransposed())) {
      for (int[] xs : Phase.filterTaps(columns, filter.isTransposed())) {
        for (int index = 0; index < bundles; index++) {
          int bundle = index;
          parts.add(
              new Part(
                  bundle + Arrays.toString(ys) + Arrays.toString(xs) + readsPlain,
                  ys.length * xs.length * depth,
                  (channel, into) -> readColumn(values, bundle, channel, ys, xs, into)));
        }
      }
    }
    return parts;
  }

  synchronized List<Matrix> matrices(Sliding.Axis rows, Sliding.Axis columns) {
    if (matrices.isEmpty()) {
      int width = filter.outputs() / bundles;
      long place = 0;
      for (Part part : parts(filter, rows, columns)) {
        matrices.add(
            filter.isTrainable()
                ? Matrix.trainable(cpu, part.depth, width, place)
                : new Matrix(
                    cpu, part.depth, width, filter.origin(scale, part.name), part.columns));
        place += matrices.getLast().bytes(Arithmetic.FLOAT32);
      }
    }
    return matrices;
  }

  /** Packs the present values of a trainable filter into the memory that its jobs will read. */
  void repack(
      Call call, Filter values, Sliding.Axis rows, Sliding.Axis columns, MemorySegment into) {
    List<Part> parts = parts(values, rows, columns);
    List<Matrix> targets = matrices(rows, columns);
    Panels panels = new Panels(cpu, filter.outputs() / bundles);
    call.parallel(
        panels.count(),
        (panel, _) -> {
          for (int at = 0; at < parts.size(); at++) {
            targets.get(at).repack(parts.get(at).columns, panels, panel, into);
          }
        });
  }

  private void readColumn(
      Filter values, int bundle, int channel, int[] ys, int[] xs, float[] into) {
    int output = bundle * (filter.outputs() / bundles) + channel;
    float factor = Chain.at(scale, output);
    for (int tap = 0; tap < ys.length * xs.length; tap++) {
      int y = ys[tap / xs.length];
      int x = xs[tap % xs.length];
      if (readsPlain) {
        for (int input = 0; input < depth; input++) {
          values.read(output, y, x, input, 1, factor, into, input * ys.length * xs.length + tap);
        }
      } else {
        values.read(output, y, x, bundle * depth, depth, factor, into, tap * depth);
      }
    }
  }
}
