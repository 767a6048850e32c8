package dev.oarlock.ops.cpu.internal.tuned;

import dev.oarlock.ops.cpu.layout.Blocked;
import dev.oarlock.ops.cpu.micro.Job;
import dev.oarlock.ops.shared.Sliding;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A layer's way to compute a few rows of one picture, for a {@link Stack}. Rows come in units: each
 * unit of the output reads {@code extent} rows of the first input, {@code stride} further than the
 * last. Any other input has a row for each of the output's, or one for all.
 *
 * @param splitsUnits whether it can also compute part of a unit
 * @param before how many of the first unit's rows are padding
 * @param weightBytes what it reads anew for each call
 * @param receiver how it takes its first input as narrow rows, if it can
 */
record Band(
    Blocked in,
    Blocked out,
    int unit,
    boolean splitsUnits,
    int stride,
    int extent,
    int before,
    long scratchFloats,
    long weightBytes,
    Body body,
    Handover.@Nullable Receiver receiver) {
  /** The job holds the memory of the first input, the output and the operand. */
  @FunctionalInterface
  interface Body {
    void run(Job job, MemorySegment scratch, Images images, int firstRow, int endRow);
  }

  /** Where one picture's inputs and output lie. The second input is the epilogue's operand. */
  record Images(List<Blocked> inputs, List<MemorySegment> memories, Blocked out) {
    /** Of whole tensors, with an operand that is laid out as the output is. */
    static Images ofPicture(Blocked in, Blocked out, int picture) {
      return new Images(List.of(in.picture(picture)), List.of(), out.picture(picture));
    }

    Blocked in() {
      return inputs.getFirst();
    }

    Blocked operand() {
      return inputs.size() > 1 ? inputs.get(1) : out;
    }

    /** Aims the output and the operand at one place, with blocks as the lines of a tile. */
    void aim(Job job, int block, int y, int x) {
      job.output.inner(out.blockStride()).offset = out.offset(0, block, y, x);
      job.operand.inner(operand().blockStride()).offset = operand().offset(0, block, y, x);
    }
  }

  Band(
      Blocked in,
      Blocked out,
      int unit,
      boolean splitsUnits,
      int stride,
      int extent,
      int before,
      long scratchFloats,
      long weightBytes,
      Body body) {
    this(
        in, out, unit, splitsUnits, stride, extent, before, scratchFloats, weightBytes, body, null);
  }

  /** The same rows, computed in another way. */
  Band with(Blocked output, long scratch, Body other) {
    return new Band(
        in, output, unit, splitsUnits, stride, extent, before, scratch, weightBytes, other);
  }

  static Band sliding(
      Blocked in, Blocked out, Sliding.Axis rows, long scratchFloats, long weightBytes, Body body) {
    return new Band(
        in,
        out,
        1,
        false,
        rows.stride(),
        rows.extent(),
        rows.before(),
        scratchFloats,
        weightBytes,
        body);
  }

  /** For a layer with no weights, which makes so many rows of each one. */
  static Band rowByRow(Blocked in, Blocked out, int unit, Body body) {
    return new Band(in, out, unit, false, 1, 1, 0, 0, 0, body);
  }

  /** It is asked for multiples of so many rows. */
  int grain() {
    return splitsUnits ? 1 : unit;
  }

  int firstInput(int firstRow) {
    return Math.clamp((long) (firstRow / unit) * stride - before, 0, in.height());
  }

  int endInput(int endRow) {
    return Math.clamp((Math.ceilDiv(endRow, unit) - 1L) * stride - before + extent, 0, in.height());
  }
}
