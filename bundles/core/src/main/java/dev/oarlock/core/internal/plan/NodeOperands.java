package dev.oarlock.core.internal.plan;

import dev.oarlock.core.BadModelException;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.graph.Value;
import dev.oarlock.core.internal.compile.BoundNode;
import dev.oarlock.core.op.Operands;
import java.util.ArrayList;
import java.util.List;

/** A node's inputs, as far as they are known. */
abstract class NodeOperands implements Operands {
  final BoundNode bound;
  final KnownValues knownValues;

  NodeOperands(BoundNode bound, KnownValues knownValues) {
    this.bound = bound;
    this.knownValues = knownValues;
  }

  @Override
  public List<TensorType> types(int slot) {
    List<TensorType> types = new ArrayList<>();
    for (Value value : bound.node().inputs(slot)) {
      types.add(typeOf(value));
    }
    return types;
  }

  @Override
  public List<Tensor> values(int slot) {
    List<Tensor> tensors = new ArrayList<>();
    for (Value value : bound.node().inputs(slot)) {
      if (!(knownValues.content(value) instanceof Tensor tensor)) {
        throw notATensor(value);
      }
      tensors.add(tensor);
    }
    return tensors;
  }

  @Override
  public boolean has(int slot) {
    return !bound.node().inputs(slot).isEmpty();
  }

  @Override
  public boolean isArray(int slot) {
    return knownValues.type(bound.node().input(slot)) == null;
  }

  @Override
  public TensorType type(int slot) {
    return typeOf(bound.node().input(slot));
  }

  private TensorType typeOf(Value value) {
    TensorType type = knownValues.type(value);
    if (type == null) {
      throw notATensor(value);
    }
    return type;
  }

  static BadModelException notATensor(Value value) {
    return new BadModelException(value + " is a tensor array, where a tensor is expected");
  }
}
