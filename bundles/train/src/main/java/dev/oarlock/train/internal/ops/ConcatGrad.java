package dev.oarlock.train.internal.ops;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.shared.Joins;
import dev.oarlock.ops.tensor.Concat;
import java.util.List;

/** Cuts what {@code concat} or {@code stack} has joined into parts of the given shapes again. */
@Operator(
    name = "unjoin",
    inputs = {"x", "shapes", "axis?"},
    cpuOnly = true)
public record ConcatGrad(Concat concat) implements ShapeRule, Kernel {

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = operands.type(0);
    List<TensorType> parts =
        operands.values(1).stream().map(shape -> x.withShape(shape.toLongArray())).toList();
    if (parts.stream().mapToLong(TensorType::size).sum() != x.size()) {
      throw new BadInputException(x + " cannot be cut into " + parts);
    }
    return parts;
  }

  @Override
  public Step plan(Planning planning) {
    long axis = planning.has(2) ? planning.scalar(2).getLong(0) : concat.storedAxis();
    int parts = planning.types(1).size();
    return call -> Joins.split(call, parts, axis);
  }
}
