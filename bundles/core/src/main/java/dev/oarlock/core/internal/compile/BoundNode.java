package dev.oarlock.core.internal.compile;

import dev.oarlock.core.graph.Node;
import dev.oarlock.core.graph.Value;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.ShapeRule;
import java.util.ArrayList;
import java.util.List;

/**
 * A node with its shape rule and kernel.
 *
 * @param own whether both come from the device's bundle, so that it may be folded or fused
 */
public record BoundNode(
    Node node, ShapeRule rule, Kernel kernel, boolean own, List<Block> regions) {

  /** Its inputs, and the outer values that its regions use. */
  public List<Value> reads() {
    List<Value> reads = new ArrayList<>();
    for (List<Value> slot : node.inputs()) {
      reads.addAll(slot);
    }
    for (Block region : regions) {
      reads.addAll(region.captures());
    }
    return reads;
  }

  @Override
  public String toString() {
    return node.toString();
  }
}
