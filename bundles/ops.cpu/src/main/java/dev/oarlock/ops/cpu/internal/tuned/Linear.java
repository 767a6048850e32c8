package dev.oarlock.ops.cpu.internal.tuned;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.ops.epilogue.Chain;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.Shapes;

/** Rows of a plain tensor times a constant matrix, packed once. */
public final class Linear extends Layer {
  private final Weights values;
  private final boolean transposed;
  private final int depth;
  private final int columns;

  public Linear(Cpu cpu, Tensor matrix, boolean transposed) {
    super(cpu);
    this.values = Weights.of(matrix);
    this.transposed = transposed;
    this.depth = matrix.type().dim(transposed ? 1 : 0);
    this.columns = matrix.type().dim(transposed ? 0 : 1);
  }

  @Override
  String name() {
    return "linear";
  }

  @Override
  public int channels() {
    return columns;
  }

  @Override
  boolean canTake(float[] scale) {
    return values.canTake(scale);
  }

  @Override
  TensorType outputType(TensorType input) {
    if (Checks.of(DataType.FLOAT32, input).dim(-1) != depth) {
      throw new BadInputException(
          "found " + input + ", where rows of " + depth + " values are expected");
    }
    return Shapes.resized(input, input.rank() - 1, columns);
  }

  Matrix matrix(float[] scale) {
    Panels.Column source =
        transposed
            ? (column, into) ->
                values.gather(column * depth, 1, depth, Chain.at(scale, column), into, 0)
            : new RowMajor(values, depth, columns, scale);
    return new Matrix(
        cpu,
        depth,
        columns,
        new Matrix.Origin(values, scale, transposed ? "columns" : "rows"),
        source);
  }

  @Override
  Planner prepare(float[] scale) {
    int lanes = cpu.lanes();
    Matrix weights = matrix(scale);
    return (planning, input, epilogue) -> {
      int rows = input.size(0, input.rank() - 1);
      Product product =
          new Product(
              weights,
              weights.fastest(rows),
              epilogue,
              Multiplier.Layout.ofRows(cpu, depth, columns));
      Chunks chunks = product.chunks(planning, 1, rows);
      planning.countFlops(2L * rows * depth * columns);
      return Tasks.plan(
          planning,
          chunks.tasks(1),
          product.scratchFloats(chunks.size()),
          (task, job, scratch) -> {
            int block = product.panels().start(chunks.firstPanel(task));
            job.input.inner(lanes).offset = (long) chunks.firstRow(task) * depth;
            job.output.inner(lanes).offset =
                (long) chunks.firstRow(task) * columns + (long) block * lanes;
            job.depthBlocks = depth / lanes;
            product.run(
                job,
                scratch,
                chunks.rowCount(task),
                chunks.firstPanel(task),
                chunks.endPanel(task),
                0);
          });
    };
  }
}
