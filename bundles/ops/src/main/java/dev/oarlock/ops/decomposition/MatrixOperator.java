package dev.oarlock.ops.decomposition;

import dev.oarlock.core.op.Call;
import dev.oarlock.ops.shared.PlainOperator;

/** An operator that takes each matrix of its first input on its own. */
interface MatrixOperator extends PlainOperator {
  /** Writes the outputs of one matrix of the batch. */
  void compute(Call call, int matrix);

  @Override
  default void compute(Call call) {
    Matrices.forEach(call, call.input(0).type(), matrix -> compute(call, matrix));
  }
}
