package dev.oarlock.ops.cpu.internal.window;

import dev.oarlock.core.DataType;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import java.util.List;

/** Maximum pooling that also says where each maximum lies. */
@Operator(
    name = {"max_pool2d_with_index", "max_pool3d_with_index"},
    outputs = {"out", "mask"})
public final class PoolWithIndex implements ShapeRule, Kernel {
  private final Pooling pooling;
  private final long[] window;

  public PoolWithIndex(Node node) {
    node.attributes().getChoice("pooling_type", "max");
    pooling = new Pooling(node.attributes(), node.operator().contains("3d") ? 3 : 2);
    window = node.attributes().getLongs("kernel_size");
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType out = pooling.result(operands.type(0), window);
    return List.of(out, out.withDataType(DataType.INT32));
  }

  @Override
  public Step plan(Planning planning) {
    return pooling.plan(planning, window, true);
  }
}
