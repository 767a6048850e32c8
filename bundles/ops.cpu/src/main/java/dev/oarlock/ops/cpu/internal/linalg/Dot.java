package dev.oarlock.ops.cpu.internal.linalg;

import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.cpu.internal.tuned.MatrixProduct;
import dev.oarlock.ops.cpu.shared.Checks;
import dev.oarlock.ops.cpu.shared.Shapes;
import java.util.List;

/** The scalar product along the last axis. */
@Operator(
    name = "dot",
    inputs = {"x", "y"})
public final class Dot implements ShapeRule, Kernel {
  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = Checks.type(operands.type(1), operands.type(0));
    int last = x.axis(-1);
    return List.of(Shapes.without(x, axis -> axis == last));
  }

  @Override
  public Step plan(Planning planning) {
    TensorType x = planning.type(0);
    Products products =
        Products.pairwise(
            planning,
            x.dataType(),
            new MatrixProduct(1, x.dim(-1), 1, false, false),
            planning.outputType(0).size());
    return call -> products.run(call, call.input(0), call.input(1), call.output(0));
  }
}
