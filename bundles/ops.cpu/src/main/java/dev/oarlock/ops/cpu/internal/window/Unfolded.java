package dev.oarlock.ops.cpu.internal.window;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.cpu.internal.CpuBackend;
import dev.oarlock.ops.cpu.internal.linalg.Products;
import dev.oarlock.ops.cpu.internal.support.Moves;
import dev.oarlock.ops.cpu.internal.support.Samples;
import dev.oarlock.ops.cpu.internal.support.Temporaries;
import dev.oarlock.ops.cpu.internal.support.Volume;
import dev.oarlock.ops.cpu.internal.tuned.Cpu;
import dev.oarlock.ops.cpu.internal.tuned.MatrixProduct;
import dev.oarlock.ops.cpu.shared.Described;
import org.jspecify.annotations.Nullable;

/** A convolution as the product of its filter with the unfolded input, some outputs at a time. */
public final class Unfolded implements Step {
  /** How many unfolded elements there are at once, so that they stay in cache. */
  private static final int BUDGET = 1 << 18;

  private static final int LEAST_POINTS = 64;
  private static final int CHANNELS_PER_TASK = 128;

  /** The unfolded input has a row for each channel and tap, and a column for each output. */
  public interface Rows {
    /** Where one tap of some outputs reads the plane, and every other of its channel group. */
    Samples locate(Call call, int plane, int tap, int first, int count);

    /** Into how many groups the channels fall that are read at different places. */
    default int channelGroups() {
      return 1;
    }
  }

  private final Cpu cpu;
  private final Rows source;
  private final int filterSlot;
  private final Described.@Nullable View reordered;
  private final Volume in;
  private final Volume out;
  private final int channels;
  private final int taps;
  private final int points;
  private final Products products;

  public Unfolded(
      Planning planning, Volume in, Rows source, int filterSlot, int groups, boolean transposed) {
    TensorType filter = planning.type(filterSlot);
    cpu = CpuBackend.cpuOf(planning);
    this.in = in;
    this.source = source;
    this.filterSlot = filterSlot;
    out = new Volume(planning.outputType(0), in.channelsLast());
    channels = in.channels();
    taps = filter.size(2, filter.rank());
    int parts = Math.ceilDiv(out.points(), Math.max(LEAST_POINTS, BUDGET / channels / taps));
    points = Math.ceilDiv(out.points(), parts);
    int inputs = channels / groups;
    int outputs = out.channels() / groups;
    reordered =
        transposed
            ? new Described.View(
                0,
                new int[] {groups, outputs, inputs, taps},
                new int[] {filter.size() / groups, taps, outputs * taps, 1})
            : null;
    products =
        Products.pairwise(
            planning,
            filter.dataType(),
            new MatrixProduct(outputs, inputs * taps, points, false, false),
            groups);
    planning.countFlops(2L * filter.size() * ((long) out.count() * out.points() - points));
  }

  @Override
  public void run(Call call) {
    try (Temporaries temporaries = new Temporaries(cpu)) {
      Tensor filter =
          reordered == null
              ? call.input(filterSlot)
              : temporaries.copy(call, call.input(filterSlot), reordered);
      Tensor rows = temporaries.allocate(out.type().withShape(channels, taps, points));
      Tensor sums = temporaries.allocate(out.type().withShape(out.channels(), points));
      for (int picture = 0; picture < out.count(); picture++) {
        for (int first = 0; first < out.points(); first += points) {
          int count = Math.min(points, out.points() - first);
          unfold(call, picture, first, count, rows);
          products.run(call, filter, rows, sums);
          store(call, picture, first, count, sums);
        }
      }
    }
  }

  private void unfold(Call call, int picture, int first, int count, Tensor rows) {
    int members = channels / source.channelGroups();
    int blocks = Math.ceilDiv(members, CHANNELS_PER_TASK);
    call.parallel(
        source.channelGroups() * blocks * taps,
        (task, _) -> {
          int tap = task % taps;
          int group = task / taps / blocks;
          int from = group * members + task / taps % blocks * CHANNELS_PER_TASK;
          Samples samples = source.locate(call, picture * channels + from, tap, first, count);
          for (int channel = from;
              channel < Math.min(from + CHANNELS_PER_TASK, (group + 1) * members);
              channel++) {
            samples.take(
                call.input(0),
                in.start(picture * channels + channel),
                rows,
                (channel * taps + tap) * points);
          }
        });
  }

  private void store(Call call, int picture, int first, int count, Tensor sums) {
    Tensor result = call.output(0);
    int step = out.step();
    int run = step == 1 ? count : 1;
    for (int channel = 0; channel < out.channels(); channel++) {
      int start = out.start(picture * out.channels() + channel) + first * step;
      for (int at = 0; at < count; at += run) {
        Moves.copy(sums, channel * points + at, result, start + at * step, run);
      }
    }
  }
}
