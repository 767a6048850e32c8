package dev.oarlock.ops.cpu.internal.tuned;

import dev.oarlock.ops.cpu.micro.Arithmetic;
import dev.oarlock.ops.shared.Shapes;

/** Output channels cut into the panels that one tile computes. */
final class Panels {
  /** The weights of one output channel, in the order in which a tile reads its inputs. */
  @FunctionalInterface
  interface Column {
    void fill(int channel, float[] into);

    /** Those of some neighbouring channels. */
    default void fill(int first, int count, float[][] into) {
      for (int at = 0; at < count; at++) {
        fill(first + at, into[at]);
      }
    }
  }

  private final int lanes;
  private final int channels;
  private final int blocks;
  private final int count;

  Panels(Cpu cpu, int channels) {
    this(cpu, channels, Arithmetic.FLOAT32);
  }

  Panels(Cpu cpu, int channels, Arithmetic arithmetic) {
    int preferred = arithmetic.panelBlocks(cpu.kernels());
    int widest = arithmetic.maxPanelBlocks(cpu.kernels());
    this.lanes = cpu.lanes();
    this.channels = channels;
    this.blocks = cpu.blocks(channels);
    this.count = Math.max(blocks / preferred, Math.ceilDiv(blocks, widest));
  }

  int count() {
    return count;
  }

  /** Whether the channels fill at most half of the last block. */
  boolean endsNarrow() {
    return blocks * lanes - channels >= lanes / 2;
  }

  int blocks() {
    return blocks;
  }

  /** A panel's first block; for the panel past the last, the number of blocks. */
  int start(int panel) {
    return Shapes.cut(blocks, count, panel);
  }

  int width(int panel) {
    return start(panel + 1) - start(panel);
  }

  int widest() {
    return Math.ceilDiv(blocks, count);
  }

  /** The floats of packed weights for a reduction of this depth. */
  long size(long depth) {
    return depth * blocks * lanes;
  }
}
