package dev.oarlock.ops.cpu.internal.tuned;

import java.lang.foreign.MemorySegment;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** A matrix in one packed form. The threads that need it first share the packing, by pieces. */
final class PackedWeights {
  /** Writes pieces, on one thread. */
  @FunctionalInterface
  interface Packer {
    /** False if the arithmetic cannot hold some weight. */
    boolean pack(int piece, MemorySegment into);
  }

  /** What follows the packing, on one thread. */
  @FunctionalInterface
  interface Sequel {
    void run(boolean fits);
  }

  private static final class Piece {
    boolean packed;
    boolean fits;
  }

  private final MemorySegment memory;
  private final Supplier<Packer> packers;
  private final Piece[] pieces;
  private final Sequel sequel;
  private final AtomicBoolean ended = new AtomicBoolean();
  private final AtomicInteger next = new AtomicInteger();
  private Optional<MemorySegment> result = Optional.empty();
  private volatile boolean complete;

  /** Those that lie there already. */
  PackedWeights(MemorySegment memory) {
    this(memory, 0, () -> (_, _) -> true, _ -> {});
  }

  PackedWeights(MemorySegment memory, int pieces, Supplier<Packer> packers, Sequel sequel) {
    this.memory = memory;
    this.sequel = sequel;
    this.packers = packers;
    this.pieces = new Piece[pieces];
    for (int at = 0; at < pieces; at++) {
      this.pieces[at] = new Piece();
    }
  }

  /** Empty if the arithmetic cannot hold some weight. */
  Optional<MemorySegment> get() {
    if (!complete) {
      finish();
    }
    return result;
  }

  private void finish() {
    Packer packer = packers.get();
    for (int piece; (piece = next.getAndIncrement()) < pieces.length; ) {
      packOnce(piece, packer);
    }
    // This waits for the other threads' pieces, and makes up for any that failed.
    boolean fits = true;
    for (int piece = 0; piece < pieces.length; piece++) {
      fits &= packOnce(piece, packer);
    }
    result = fits ? Optional.of(memory) : Optional.empty();
    complete = true;
    if (!ended.getAndSet(true)) {
      sequel.run(fits);
    }
  }

  private boolean packOnce(int index, Packer packer) {
    Piece piece = pieces[index];
    synchronized (piece) {
      if (!piece.packed) {
        piece.fits = packer.pack(index, memory);
        piece.packed = true;
      }
      return piece.fits;
    }
  }
}
