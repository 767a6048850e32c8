package dev.oarlock.ops.indexing;

import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.DynamicOperator;

/** Merges equal neighbours among the elements or slices, and says where each went and how many. */
@Operator(
    name = "unique_consecutive",
    outputs = {"out", "index", "counts"})
public record UniqueConsecutive(Unique unique) implements DynamicOperator {

  @Override
  public void compute(Call call) {
    unique.merge(call, true);
  }
}
