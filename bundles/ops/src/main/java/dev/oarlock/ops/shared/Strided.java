package dev.oarlock.ops.shared;

import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import java.util.List;

/** An operator whose output is a view of its first input, made dense. */
public interface Strided extends ShapeRule, Kernel {
  /** Where the output's elements lie in the input. */
  StridedView view(Operands operands);

  @Override
  default List<TensorType> infer(Operands operands) {
    return List.of(operands.type(0).withShape(view(operands).shape()));
  }

  @Override
  default Step plan(Planning planning) {
    return Walk.copying(view(planning));
  }
}
