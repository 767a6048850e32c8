package dev.oarlock.ops.cpu.internal.tuned;

import dev.oarlock.core.Tensor;
import dev.oarlock.ops.cpu.micro.Arithmetic;
import dev.oarlock.ops.cpu.micro.Job;
import dev.oarlock.ops.epilogue.Chain;
import dev.oarlock.ops.epilogue.Stage;
import java.lang.foreign.MemorySegment;

/**
 * Rows times the transpose of a matrix, plus a bias, for operators that order their own products.
 */
public final class RowProduct {
  private final int lanes;
  private final int depth;
  private final int columns;
  private final Product product;

  /** Packs a [columns, depth] matrix into memory that lives as long as this does. */
  public RowProduct(Cpu cpu, Tensor matrix, Tensor bias) {
    Cpu owner = cpu.collected();
    Weights values = Weights.of(matrix);
    lanes = cpu.lanes();
    columns = matrix.type().dim(0);
    depth = matrix.type().dim(1);
    product =
        new Product(
            new Matrix(
                owner,
                depth,
                columns,
                new Matrix.Origin(values, new float[0], "columns"),
                (column, into) -> values.copy(column * depth, depth, into)),
            Arithmetic.FLOAT32,
            PackedEpilogue.of(owner, Chain.of(Stage.BIAS, bias.toFloatArray()), columns),
            Multiplier.Layout.ofRows(cpu, depth, columns));
  }

  /** Computes rows {@code from} to {@code to}, both counted from the start of each segment. */
  public void run(
      MemorySegment arguments, MemorySegment input, MemorySegment output, int from, int to) {
    Job job = new Job(arguments);
    job.depthBlocks = depth / lanes;
    job.input.at(input, (long) from * depth).inner(lanes);
    job.output.at(output, (long) from * columns).inner(lanes);
    product.run(job, MemorySegment.NULL, to - from, 0, product.panels().count(), 0);
  }
}
