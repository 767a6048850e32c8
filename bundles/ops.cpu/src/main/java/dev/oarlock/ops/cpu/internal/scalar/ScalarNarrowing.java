package dev.oarlock.ops.cpu.internal.scalar;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import dev.oarlock.ops.cpu.micro.Arithmetic;
import dev.oarlock.ops.cpu.micro.Grid;
import dev.oarlock.ops.cpu.micro.Job;
import dev.oarlock.ops.cpu.micro.NarrowingTile;
import dev.oarlock.ops.cpu.micro.NormRangeTile;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A {@link NarrowingTile}, value by value. */
final class ScalarNarrowing {
  private ScalarNarrowing() {}

  static void run(NarrowingTile tile, Job job, int lanes) {
    int rowWords = tile.arithmetic().rowWords(tile.depth());
    float[] values = new float[tile.depth()];
    ByteBuffer row = ByteBuffer.allocate((int) Grid.bytes(rowWords)).order(ByteOrder.nativeOrder());
    float summary = 0;
    for (int line = 0; line < job.groups * job.rows; line++) {
      for (int at = 0; at < job.tiles * tile.pixels(); at++) {
        long pixel = at % tile.pixels();
        long from = job.input.position(line / job.rows, line % job.rows, at / tile.pixels());
        long to = job.output.position(line / job.rows, line % job.rows, at / tile.pixels());
        ScalarProduct.gather(job, from + pixel * tile.inputStep(), tile.tailDepth(), lanes, values);
        float undo =
            tile.arithmetic().hasShorts()
                ? toShorts(values, row, norm(tile, values, job, lanes))
                : toBytes(values, row);
        if (tile.arithmetic() == Arithmetic.INT16_WINOGRAD) {
          int[] words = new int[tile.arithmetic().paddedDepth(tile.depth()) / 2];
          row.asIntBuffer()
              .get(words)
              .put(rowWords - 2, Arithmetic.crossTerm(words, 0, words.length));
        }
        row.putFloat(row.capacity() - Float.BYTES, undo);
        float norm = undo * Arithmetic.PIXEL_NORM;
        summary += norm * norm;
        job.output
            .memory
            .asSlice(Grid.bytes(to + pixel * rowWords))
            .copyFrom(MemorySegment.ofBuffer(row));
      }
    }
    job.operand.memory.setAtIndex(JAVA_FLOAT, job.operand.offset, summary);
  }

  /** For Winograd's inner product it counts as at least twice that of any one lane. */
  private static float norm(NarrowingTile tile, float[] values, Job job, int lanes) {
    int tapDepth = job.depthBlocks * lanes + tile.tailDepth();
    float[] byLane = new float[lanes];
    Arrays.fill(byLane, NormRangeTile.LEAST_SQUARE);
    for (int k = 0; k < values.length; k++) {
      byLane[k % tapDepth % lanes] += values[k] * values[k];
    }
    float squares = 0;
    float least = 0;
    for (float lane : byLane) {
      squares += lane;
      least = Math.max(least, tile.arithmetic() == Arithmetic.INT16_WINOGRAD ? 4 * lane : 0);
    }
    return (float) Math.sqrt(Math.max(squares, least));
  }

  /** Gives the factor that undoes the scale. */
  private static float toShorts(float[] values, ByteBuffer row, float norm) {
    double factor = Arithmetic.PIXEL_NORM / norm;
    for (int k = 0; k < values.length; k++) {
      row.putShort(k * Short.BYTES, (short) Math.rint(values[k] * factor));
    }
    return norm / Arithmetic.PIXEL_NORM;
  }

  private static float toBytes(float[] values, ByteBuffer row) {
    float largest = NarrowingTile.LEAST_SIZE;
    for (float value : values) {
      largest = Math.max(largest, Math.abs(value));
    }
    double factor = Arithmetic.LARGEST_OF_BYTES / largest;
    int lower = (int) Grid.bytes(Arithmetic.lowerBytesAt(values.length));
    for (int k = 0; k < values.length; k++) {
      int value = (int) Math.rint(values[k] * factor);
      row.put(k, (byte) ((value + 128) >> Byte.SIZE)).put(lower + k, (byte) value);
    }
    return largest / Arithmetic.LARGEST_OF_BYTES;
  }
}
