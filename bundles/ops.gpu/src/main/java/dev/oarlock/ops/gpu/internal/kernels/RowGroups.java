package dev.oarlock.ops.gpu.internal.kernels;

import dev.oarlock.core.op.LaunchPlanning;
import dev.oarlock.ops.shared.Lines;
import java.util.Arrays;
import java.util.stream.Stream;

/** Launches for {@code row_groups.cuh}: each row gets as many threads as its length can use. */
final class RowGroups {
  private static final int WARP = 32;
  private static final int LEAST_BLOCK = 256;
  private static final int LARGEST_BLOCK = 1024;

  /**
   * So many keep a large GPU busy. Beyond that a row is better off with one warp, and no barrier.
   */
  private static final int ENOUGH_THREADS = 1 << 18;

  private RowGroups() {}

  /** The function's first parameter is the {@code Rows}. */
  static void launch(LaunchPlanning planning, String function, Lines rows, Object... arguments) {
    int most = Math.clamp(ENOUGH_THREADS / rows.count(), WARP, LARGEST_BLOCK);
    int size = Integer.highestOneBit(Math.clamp(rows.length() / Structs.QUAD, 1, most));
    int groups = Math.max(1, LEAST_BLOCK / size);
    Object struct = new int[] {rows.count(), rows.length(), rows.step()};
    planning.launch(
        function,
        LaunchPlanning.Extent.of(Math.ceilDiv(rows.count(), groups)),
        new LaunchPlanning.Extent(size, groups, 1),
        Stream.concat(Stream.of(struct), Arrays.stream(arguments)).toArray());
  }
}
