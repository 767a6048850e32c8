package dev.oarlock.core.internal.compile;

import dev.oarlock.core.DataType;
import dev.oarlock.core.gpu.GpuKernel;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.graph.Value;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.ShapeRule;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A node with its shape rule and kernels.
 *
 * @param own whether all come from the devices' own bundles, so that it may be folded or fused
 */
public record BoundNode(
    Node node,
    ShapeRule rule,
    Kernel kernel,
    @Nullable GpuKernel gpuKernel,
    boolean own,
    List<Block> regions) {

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

  /** Whether it can be computed before a run reaches it, and so needs no device. */
  public boolean followsFrom(Predicate<Value> known) {
    if (!own || !regions.isEmpty()) {
      return false;
    }
    for (Value value : reads()) {
      if (!known.test(value)) {
        return false;
      }
    }
    return true;
  }

  public boolean runsOnGpu(Function<Value, DataType> types) {
    if (gpuKernel == null) {
      return false;
    }
    for (int slot = 0; slot < node.inputs().size(); slot++) {
      for (Value value : node.inputs(slot)) {
        if (!gpuKernel.accepts(slot, types.apply(value))) {
          return false;
        }
      }
    }
    return true;
  }

  @Override
  public String toString() {
    return node.toString();
  }
}
