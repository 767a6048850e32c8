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

/** Three-dimensional convolution, plain and transposed. */
@Operator(
    name = {"conv3d", "conv3d_transpose"},
    inputs = {"x", "filter"})
public final class Conv3d implements ShapeRule, Kernel {
  private final Convolving convolving;
  private final long[] outputSize;

  public Conv3d(Node node) {
    convolving = new Convolving(node, 3);
    outputSize = node.attributes().getLongs("output_size");
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    return List.of(convolving.result(operands.type(0), operands.type(1), outputSize));
  }

  @Override
  public Step plan(Planning planning) {
    return convolving.plan(planning, outputSize);
  }
}
