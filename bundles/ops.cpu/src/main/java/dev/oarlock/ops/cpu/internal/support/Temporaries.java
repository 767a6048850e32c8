package dev.oarlock.ops.cpu.internal.support;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Call;
import dev.oarlock.ops.cpu.internal.tuned.Cpu;
import dev.oarlock.ops.cpu.shared.Described;
import dev.oarlock.ops.cpu.shared.Walk;
import java.lang.foreign.Arena;

/** Native tensors that live for one step, and that all its workers share. */
public final class Temporaries implements AutoCloseable {
  private final Arena arena = Arena.ofShared();
  private final Cpu cpu;

  public Temporaries(Cpu cpu) {
    this.cpu = cpu;
  }

  /** Of zeros. */
  public Tensor allocate(TensorType type) {
    return Tensor.wrap(type, cpu.allocate(arena, type.byteSize()));
  }

  /** A dense copy of a view. */
  public Tensor copy(Call call, Tensor source, Described.View view) {
    Tensor dense = allocate(source.type().withShape(view.shape));
    if (dense.size() > 0) {
      new Walk(view.shape, view.strides).copy(call, source, view.offset, dense);
    }
    return dense;
  }

  @Override
  public void close() {
    arena.close();
  }
}
