package dev.oarlock.ops.cpu.internal.tuned;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.Step;
import java.lang.foreign.MemorySegment;

/**
 * Batches of float32 matrix products whose right side is computed by the run, so that each panel is
 * packed just before its use.
 */
public record MatrixProduct(
    int rows, int depth, int columns, boolean transposeLeft, boolean transposeRight) {

  /** The products, ready to run on native memory. */
  @FunctionalInterface
  public interface Prepared {
    void run(Call call, MemorySegment left, MemorySegment right, MemorySegment out);
  }

  /** The arrays give, for each product, which matrix of each input it takes. */
  public Step plan(Cpu cpu, Planning planning, int[] leftIndices, int[] rightIndices) {
    Prepared products = prepare(cpu, planning, leftIndices, rightIndices);
    return call ->
        products.run(call, call.input(0).memory(), call.input(1).memory(), call.output(0).memory());
  }

  /** For a kernel whose matrices are not simply its inputs. */
  public Prepared prepare(Cpu cpu, Planning planning, int[] leftIndices, int[] rightIndices) {
    int lanes = cpu.lanes();
    int batch = leftIndices.length;
    Panels panels = new Panels(cpu, columns);
    Chunks chunks = Chunks.of(cpu, planning, batch, rows, depth, panels);
    Multiplier multiplier =
        new Multiplier(
            cpu, panels, Finish.NONE, depth % lanes, depth, columns, (columns - 1) % lanes + 1);
    long panelFloats = (long) depth * cpu.kernels().maxPanelBlocks() * lanes;
    planning.countFlops(2L * batch * rows * depth * columns);
    Tasks tasks =
        Tasks.plan(
            planning,
            chunks.tasks(batch),
            panelFloats + (transposeLeft ? (long) chunks.size() * depth : 0),
            (task, job, scratch) -> {
              int product = chunks.batchIndex(task);
              int firstRow = chunks.firstRow(task);
              long left = (long) leftIndices[product] * rows * depth;
              if (transposeLeft) {
                transpose(
                    job.input.memory,
                    left + firstRow,
                    rows,
                    scratch,
                    panelFloats,
                    depth,
                    chunks.rowCount(task),
                    depth);
                job.input.memory = scratch;
              }
              job.depthBlocks = depth / lanes;
              for (int panel = chunks.firstPanel(task); panel < chunks.endPanel(task); panel++) {
                int firstColumn = panels.start(panel) * lanes;
                pack(
                    job.operand.memory,
                    (long) rightIndices[product] * depth * columns,
                    firstColumn,
                    panels.width(panel) * lanes,
                    scratch);
                job.weights.at(scratch, 0);
                job.input.inner(lanes).offset =
                    transposeLeft ? panelFloats : left + (long) firstRow * depth;
                job.output.inner(lanes).offset =
                    ((long) product * rows + firstRow) * columns + firstColumn;
                multiplier.run(job, chunks.rowCount(task), panel, panel + 1, 0);
              }
            });
    return (call, left, right, out) -> tasks.run(call, left, out, right);
  }

  private void pack(
      MemorySegment right, long origin, int firstColumn, int width, MemorySegment panel) {
    int used = Math.min(width, columns - firstColumn);
    if (used < width) {
      panel.asSlice(0, (long) depth * width * Float.BYTES).fill((byte) 0);
    }
    if (transposeRight) {
      transpose(right, origin + (long) firstColumn * depth, depth, panel, 0, width, depth, used);
    } else {
      for (long k = 0; k < depth; k++) {
        MemorySegment.copy(
            right,
            (origin + k * columns + firstColumn) * Float.BYTES,
            panel,
            k * width * Float.BYTES,
            (long) used * Float.BYTES);
      }
    }
  }

  /** Writes {@code height} rows of {@code width} floats, from as many columns of the source. */
  private static void transpose(
      MemorySegment from,
      long source,
      long sourceStride,
      MemorySegment to,
      long target,
      long targetStride,
      int height,
      int width) {
    for (int x = 0; x < width; x++) {
      for (int y = 0; y < height; y++) {
        to.setAtIndex(
            JAVA_FLOAT,
            target + y * targetStride + x,
            from.getAtIndex(JAVA_FLOAT, source + x * sourceStride + y));
      }
    }
  }
}
