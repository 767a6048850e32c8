package dev.oarlock.ops.cpu.internal.window;

import dev.oarlock.core.TensorType;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import java.util.List;

/** Maximum and average pooling over three axes. */
@Operator(name = "pool3d")
public final class Pool3d implements ShapeRule, Kernel {
  private final Pooling pooling;
  private final long[] window;

  public Pool3d(Node node) {
    pooling = new Pooling(node.attributes(), 3);
    window = node.attributes().getLongs("kernel_size");
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    return List.of(pooling.result(operands.type(0), window));
  }

  @Override
  public Step plan(Planning planning) {
    return pooling.plan(planning, window, false);
  }
}
