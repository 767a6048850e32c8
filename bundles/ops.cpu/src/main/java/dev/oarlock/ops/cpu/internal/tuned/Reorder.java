package dev.oarlock.ops.cpu.internal.tuned;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import dev.oarlock.core.DataType;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.cpu.internal.support.Ranges;
import dev.oarlock.ops.cpu.shared.Checks;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** Moves an image between the plain and the blocked layout. */
public final class Reorder {
  /** So many pixels are taken lane after lane, while their vectors stay in cache. */
  private static final int RUN = 256;

  private Reorder() {}

  static TensorType checkedPlain(TensorType image, int channels) {
    Checks.channels(channels, Checks.of(DataType.FLOAT32, Checks.rank(4, image)).dim(1));
    return image;
  }

  /** From NCHW. */
  public record ToBlocked(int lanes, int channels) implements ShapeRule, Kernel {
    @Override
    public List<TensorType> infer(Operands operands) {
      TensorType plain = checkedPlain(operands.type(0), channels);
      return List.of(
          new Blocked(
                  plain.dim(0), Math.ceilDiv(channels, lanes), plain.dim(2), plain.dim(3), lanes)
              .type());
    }

    @Override
    public Step plan(Planning planning) {
      Blocked out = Blocked.of(planning.outputType(0));
      if (out.pixels() == 1 && channels % lanes == 0) {
        return planning.view();
      }
      return call -> {
        MemorySegment from = call.input(0).memory();
        MemorySegment to = call.output(0).memory();
        forEachRun(
            call,
            out,
            (picture, block, first, length) -> {
              if (channels < (block + 1) * lanes) {
                to.asSlice(
                        out.offset(picture, block, 0, first) * Float.BYTES,
                        (long) length * lanes * Float.BYTES)
                    .fill((byte) 0);
              }
              for (int channel = block * lanes;
                  channel < Math.min(channels, (block + 1) * lanes);
                  channel++) {
                long source = ((long) picture * channels + channel) * out.pixels() + first;
                move(
                    from,
                    source,
                    1,
                    to,
                    out.offset(picture, block, 0, first) + channel % lanes,
                    lanes,
                    length);
              }
            });
      };
    }
  }

  /**
   * To NCHW. With factors above 1, each input pixel holds that many output pixels, row after row,
   * each with all its channels.
   */
  public record ToPlain(int channels, int down, int across) implements ShapeRule, Kernel {
    @Override
    public List<TensorType> infer(Operands operands) {
      Blocked in = Blocked.of(operands.type(0));
      return List.of(
          TensorType.of(
              DataType.FLOAT32,
              new long[] {
                in.count(), channels, (long) in.height() * down, (long) in.width() * across
              }));
    }

    @Override
    public Step plan(Planning planning) {
      Blocked image = Blocked.of(planning.type(0));
      int lanes = image.lanes();
      if (image.pixels() == 1 && down * across == 1 && channels % lanes == 0) {
        return planning.view();
      }
      Blocked in = down * across == 1 ? image.resized(image.blocks(), 1, image.pixels()) : image;
      return call -> {
        MemorySegment from = call.input(0).memory();
        MemorySegment to = call.output(0).memory();
        forEachRun(
            call,
            in,
            (picture, block, first, length) -> {
              for (int pixel = first, run; pixel < first + length; pixel += run) {
                int y = pixel / in.width();
                int x = pixel % in.width();
                run = Math.min(in.width() - x, first + length - pixel);
                for (int packed = block * lanes;
                    packed < Math.min(channels * down * across, (block + 1) * lanes);
                    packed++) {
                  int phase = packed / channels;
                  long row =
                      (((long) picture * channels + packed % channels) * in.height() + y) * down
                          + phase / across;
                  move(
                      from,
                      in.offset(picture, block, y, x) + packed % lanes,
                      lanes,
                      to,
                      (row * in.width() + x) * across + phase % across,
                      across,
                      run);
                }
              }
            });
      };
    }
  }

  @FunctionalInterface
  private interface Run {
    void visit(int picture, int block, int firstPixel, int length);
  }

  private static void forEachRun(Call call, Blocked image, Run run) {
    int runs = Math.ceilDiv(image.pixels(), RUN);
    Ranges.forEach(
        call,
        image.count() * image.blocks() * runs,
        (long) Math.min(RUN, image.pixels()) * image.lanes(),
        (from, to) -> {
          for (int index = from; index < to; index++) {
            int first = index % runs * RUN;
            run.visit(
                index / runs / image.blocks(),
                index / runs % image.blocks(),
                first,
                Math.min(RUN, image.pixels() - first));
          }
        });
  }

  private static void move(
      MemorySegment from,
      long source,
      int sourceStep,
      MemorySegment to,
      long target,
      int targetStep,
      int count) {
    for (int at = 0; at < count; at++) {
      to.setAtIndex(
          JAVA_FLOAT,
          target + (long) at * targetStep,
          from.getAtIndex(JAVA_FLOAT, source + (long) at * sourceStep));
    }
  }
}
