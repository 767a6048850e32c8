package dev.oarlock.ops.shared;

import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Operands;
import java.util.List;

/** A plain operator that looks at its inputs only when it runs, and then sets its own outputs. */
public interface DynamicOperator extends PlainOperator {
  @Override
  default List<TensorType> infer(Operands operands) {
    return KNOWN_AFTER_RUNNING;
  }
}
