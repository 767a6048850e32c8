package dev.oarlock.ops.cpu.internal.tuned;

import static dev.oarlock.ops.cpu.micro.Winograd.PATCH;
import static dev.oarlock.ops.cpu.micro.Winograd.POINTS;

import dev.oarlock.ops.cpu.micro.Winograd;
import dev.oarlock.ops.epilogue.Chain;
import java.util.ArrayList;
import java.util.List;

/** A filter cut into 3x3 pieces, with zeros past its edge, and each piece in Winograd's domain. */
final class WinogradFilter {
  private static final int SIDE = 3;

  private final Filter filter;
  private final float[] scale;
  private final List<Matrix> pieces = new ArrayList<>();

  WinogradFilter(Cpu cpu, Filter filter, float[] scale) {
    this.filter = filter;
    this.scale = scale;
    for (int piece = 0; piece < down() * across(); piece++) {
      int at = piece;
      pieces.add(
          new Matrix(
              cpu,
              filter.inputs(),
              filter.outputs(),
              POINTS,
              filter.origin(scale, "Winograd's piece " + piece),
              (channel, into) -> transform(at, channel, into)));
    }
  }

  private int down() {
    return Math.ceilDiv(filter.height(), SIDE);
  }

  private int across() {
    return Math.ceilDiv(filter.width(), SIDE);
  }

  /** The rows that all pieces of one tile read together. */
  int patchHeight() {
    return Winograd.OUTPUT - 1 + SIDE * down();
  }

  int patchWidth() {
    return Winograd.OUTPUT - 1 + SIDE * across();
  }

  /** The filter's row at which a piece starts. */
  int top(int piece) {
    return piece / across() * SIDE;
  }

  int left(int piece) {
    return piece % across() * SIDE;
  }

  /** Row after row, each with a slice for every point. */
  List<Matrix> pieces() {
    return pieces;
  }

  private void transform(int piece, int channel, float[] into) {
    int inputs = filter.inputs();
    float[] taps = new float[SIDE * SIDE * inputs];
    float[] half = new float[SIDE * PATCH * inputs];
    for (int y = 0; y < Math.min(SIDE, filter.height() - top(piece)); y++) {
      for (int x = 0; x < Math.min(SIDE, filter.width() - left(piece)); x++) {
        filter.read(
            channel,
            top(piece) + y,
            left(piece) + x,
            0,
            inputs,
            Chain.at(scale, channel),
            taps,
            (y * SIDE + x) * inputs);
      }
    }
    spread(taps, 0, half, 0, SIDE * inputs);
    for (int row = 0; row < PATCH; row++) {
      spread(half, row * SIDE * inputs, into, row * PATCH * inputs, inputs);
    }
  }

  /** Evaluates three runs of taps at the six points, each with its Lagrange factor. */
  private static void spread(float[] from, int start, float[] to, int at, int length) {
    for (int index = 0; index < length; index++) {
      double g0 = from[start + index];
      double g1 = from[start + length + index];
      double g2 = from[start + 2 * length + index];
      to[at + index] = (float) (g0 / 4);
      to[at + length + index] = (float) ((g0 + g1 + g2) * (-1.0 / 6));
      to[at + 2 * length + index] = (float) ((g0 - g1 + g2) * (-1.0 / 6));
      to[at + 3 * length + index] = (float) ((g0 + 2 * g1 + 4 * g2) * (1.0 / 24));
      to[at + 4 * length + index] = (float) ((g0 - 2 * g1 + 4 * g2) * (1.0 / 24));
      to[at + 5 * length + index] = (float) g2;
    }
  }
}
