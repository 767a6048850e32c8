package dev.oarlock.ops.cpu.internal.tuned;

import dev.oarlock.ops.cpu.micro.Routine;
import dev.oarlock.ops.cpu.micro.Tile;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The routines of tiles that differ in their pixels alone, each compiled at its first use. */
final class Routines {
  /** Threads that race here store equal routines. */
  private final @Nullable Routine[] byPixels;

  Routines(int mostPixels) {
    byPixels = new Routine[mostPixels + 1];
  }

  Routine get(Cpu cpu, int pixels, Supplier<Tile> tile) {
    Routine routine = byPixels[pixels];
    if (routine == null) {
      routine = cpu.kernels().compile(tile.get());
      byPixels[pixels] = routine;
    }
    return routine;
  }
}
