package dev.oarlock.ops.cpu.x86.internal;

import dev.oarlock.ops.cpu.micro.Tile;

/** Adds vectors in several sums, which hides the adder's latency and loses fewer digits. */
final class TotalGenerator extends Generator {
  private static final int RUN = Tile.Total.RUN;

  private final Tile.Total tile;

  TotalGenerator(Isa isa, Tile.Total tile) {
    super(isa, tile, false);
    this.tile = tile;
  }

  @Override
  void emitTile() {
    for (int sum = 0; sum < RUN; sum++) {
      code.zero(sum);
    }
    code.move(CURSOR, INPUT);
    repeat(
        COUNTER,
        Argument.OUTER_TAPS,
        () -> {
          accumulate(RUN);
          code.address(CURSOR, vectors(CURSOR, RUN));
        });
    accumulate(tile.tail());
    for (int half = RUN / 2; half > 0; half /= 2) {
      for (int sum = 0; sum < half; sum++) {
        code.op(Op.ADD, sum, sum, sum + half);
      }
    }
    finishLine(0, 0, 0);
  }

  private void accumulate(int count) {
    for (int at = 0; at < count; at++) {
      code.op(Op.ADD, at % RUN, at % RUN, vectors(CURSOR, at));
    }
  }
}
