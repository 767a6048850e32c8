package dev.oarlock.ops.cpu.internal.math;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.cpu.shared.Shapes;
import dev.oarlock.ops.cpu.shared.Walk;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;

/** The shape rule and the step of a function of two tensors' elements. */
final class Broadcasting {
  private Broadcasting() {}

  /** Floats of two widths give the wider; other types must be equal. */
  static TensorType resultType(Operands operands) {
    TensorType x = operands.type(0);
    TensorType y = operands.type(1);
    boolean floats = x.dataType().isFloating() && y.dataType().isFloating();
    if (!floats && x.dataType() != y.dataType()) {
      throw new BadInputException("the types of " + x + " and " + y + " differ");
    }
    return (x.dataType().byteSize() >= y.dataType().byteSize() ? x : y)
        .withShape(Shapes.broadcast(x.shape(), y.shape()));
  }

  static Step plan(Planning planning, DoubleBinaryOperator real, LongBinaryOperator whole) {
    Walk walk = Walk.broadcasting(planning.outputType(0), planning.type(0), planning.type(1));
    int xStep = walk.step(0);
    int yStep = walk.step(1);
    boolean floating = planning.type(0).dataType().isFloating();
    return call -> {
      Tensor x = call.input(0);
      Tensor y = call.input(1);
      Tensor out = call.output(0);
      walk.parallel(
          call,
          (target, sources, length) -> {
            for (int at = 0, i = sources[0], j = sources[1];
                at < length;
                at++, i += xStep, j += yStep) {
              if (floating) {
                out.setDouble(target + at, real.applyAsDouble(x.getDouble(i), y.getDouble(j)));
              } else {
                out.setLong(target + at, whole.applyAsLong(x.getLong(i), y.getLong(j)));
              }
            }
          });
    };
  }
}
