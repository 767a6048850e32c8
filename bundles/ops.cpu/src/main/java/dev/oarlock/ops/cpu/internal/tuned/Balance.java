package dev.oarlock.ops.cpu.internal.tuned;

import dev.oarlock.ops.cpu.micro.Pairing;

/**
 * Scales a matrix's rows and columns to one size, as a {@link Pairing} needs. The rows' factors go
 * to the input, so that it does not matter how training has shared a channel's size between them.
 */
final class Balance {
  /**
   * The mean size of a scaled weight over its root mean square: 0.8 for noise, near 0 if sparse.
   */
  private static final double LEAST_DENSITY = 0.45;

  private static final double LEAST_FACTOR = 1e-12;

  /** An input is scaled to a sum of sizes of 1. This over the depth is then its typical value. */
  private static final double TYPICAL_INPUT = 1.5;

  private final Pairing pairing;
  private final int lanes;
  private final Panels.Column source;
  private final float[] column;
  private final float[] factors;
  private final double[] inverses;
  private final boolean suits;

  Balance(Pairing pairing, int lanes, int depth, int columns, Panels.Column source) {
    this.pairing = pairing;
    this.lanes = lanes;
    this.source = source;
    this.column = new float[depth];
    this.factors = new float[Math.ceilDiv(depth, lanes) * lanes];
    this.inverses = new double[depth];
    double[] squares = new double[depth];
    double[] sizes = new double[depth];
    boolean whole = true;
    for (int channel = 0; channel < columns; channel++) {
      source.fill(channel, column);
      whole = whole && isWhole(column);
      addScaled(column, squares, sizes);
    }
    double density = 0;
    double total = 0;
    for (int k = 0; k < depth; k++) {
      double size = Math.max(LEAST_FACTOR, Math.sqrt(squares[k] / columns));
      // Inputs are mostly positive; with these signs the pairs' products cancel and do not pile up.
      factors[k] = (float) (k % 4 == 0 ? -size : size);
      inverses[k] = 1.0 / factors[k];
      density += sizes[k] / columns;
      total += size;
    }
    this.suits = !whole && density >= LEAST_DENSITY * total;
  }

  /**
   * False for whole numbers, which are expected to multiply exactly, and for a sparse matrix, whose
   * results would take on the rounding of inputs that they do not depend on.
   */
  boolean suits() {
    return suits;
  }

  /** For each input, with zeros to the end of the last block. */
  float[] factors() {
    return factors;
  }

  /** Writes a column as {@link Tile.PairedProduct} reads it. */
  void fill(int channel, float[] into) {
    source.fill(channel, column);
    double squares = 0;
    for (int k = 0; k < column.length; k++) {
      squares += (column[k] * inverses[k]) * (column[k] * inverses[k]);
    }
    float size = (float) (Math.sqrt(squares * column.length) / TYPICAL_INPUT);
    double inverse = size == 0 ? 0 : 1.0 / size;
    for (int k = 0; k < column.length; k++) {
      into[1 + k] = (float) (column[k] * inverses[k] * inverse);
    }
    double term = 0;
    for (int block = 1; block <= factors.length; block += lanes) {
      for (int k = block; k < block + 2 * pairing.pairs(); k += 2) {
        term += (double) into[k] * into[k + 1];
      }
    }
    into[0] = (float) -term;
    into[1 + factors.length] = size;
  }

  private static boolean isWhole(float[] values) {
    for (float value : values) {
      if (value != Math.rint(value)) {
        return false;
      }
    }
    return true;
  }

  private static void addScaled(float[] column, double[] squares, double[] sizes) {
    double sum = 0;
    for (float value : column) {
      sum += (double) value * value;
    }
    double inverse = sum == 0 ? 0 : 1 / Math.sqrt(sum);
    for (int k = 0; k < column.length; k++) {
      double size = Math.abs(column[k] * inverse);
      squares[k] += size * size;
      sizes[k] += size;
    }
  }
}
