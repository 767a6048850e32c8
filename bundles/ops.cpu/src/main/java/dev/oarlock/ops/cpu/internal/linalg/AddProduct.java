package dev.oarlock.ops.cpu.internal.linalg;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.cpu.internal.tuned.MatrixProduct;
import dev.oarlock.ops.cpu.shared.Checks;
import dev.oarlock.ops.cpu.shared.Shapes;
import dev.oarlock.ops.cpu.shared.Walk;
import java.util.List;

/** {@code beta * input + alpha * x * y}, for matrices or batches of them. */
@Operator(
    name = {"addmm", "baddbmm"},
    inputs = {"input", "x", "y"})
public final class AddProduct implements ShapeRule, Kernel {
  private final int rank;
  private final double alpha;
  private final double beta;

  public AddProduct(Node node) {
    rank = node.operator().equals("addmm") ? 2 : 3;
    alpha = node.attributes().getDouble("alpha", 1);
    beta = node.attributes().getDouble("beta", 1);
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = Checks.floating(Checks.rank(rank, operands.type(1)));
    int columns = operands.type(2).dim(-1);
    Checks.type(
        Shapes.resized(Shapes.resized(x, rank - 2, x.dim(-1)), rank - 1, columns),
        operands.type(2));
    TensorType out = Shapes.resized(x, rank - 1, columns);
    Checks.broadcastsTo(out, operands.type(0));
    return List.of(out);
  }

  @Override
  public Step plan(Planning planning) {
    TensorType x = planning.type(1);
    MatrixProduct product =
        new MatrixProduct(x.dim(-2), x.dim(-1), planning.type(2).dim(-1), false, false);
    Products products = Products.pairwise(planning, x.dataType(), product, x.size(0, rank - 2));
    Walk walk = Walk.broadcasting(planning.outputType(0), planning.type(0));
    return call -> {
      Tensor term = call.input(0);
      Tensor out = call.output(0);
      products.run(call, call.input(1), call.input(2), out);
      walk.parallel(
          call,
          (target, sources, length) -> {
            for (int at = 0; at < length; at++) {
              out.setDouble(
                  target + at,
                  alpha * out.getDouble(target + at)
                      + beta * term.getDouble(sources[0] + at * walk.step(0)));
            }
          });
    };
  }
}
