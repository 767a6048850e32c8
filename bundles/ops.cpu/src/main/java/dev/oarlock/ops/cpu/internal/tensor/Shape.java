package dev.oarlock.ops.cpu.internal.tensor;

import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.cpu.shared.Shapes;
import java.util.List;

/** A tensor's dimensions, known as soon as the plan is. */
@Operator(
    name = {"shape", "shape64"},
    cpuOnly = true)
public final class Shape implements ShapeRule, Kernel {
  private final boolean wide;

  public Shape(Node node) {
    wide = node.operator().equals("shape64");
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    return List.of(TensorType.of(wide ? DataType.INT64 : DataType.INT32, operands.type(0).rank()));
  }

  @Override
  public Step plan(Planning planning) {
    int[] shape = planning.type(0).shape();
    return planning.known(
        wide ? Tensor.of(Shapes.widen(shape), shape.length) : Tensor.of(shape, shape.length));
  }
}
