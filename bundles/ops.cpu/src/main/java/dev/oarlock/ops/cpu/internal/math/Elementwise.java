package dev.oarlock.ops.cpu.internal.math;

import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.cpu.internal.CpuBackend;
import dev.oarlock.ops.cpu.internal.support.Ranges;
import dev.oarlock.ops.cpu.internal.tuned.PlainPointwise;
import dev.oarlock.ops.cpu.shared.Chain;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The step of a function of one tensor's elements. */
public final class Elementwise {
  private Elementwise() {}

  /** Float32 runs on the micro-kernels if there is a chain for it; all else through doubles. */
  public static Step plan(Planning planning, DoubleUnaryOperator function, @Nullable Chain chain) {
    if (chain != null && planning.type(0).dataType() == DataType.FLOAT32) {
      return chain.length() == 0
          ? planning.view()
          : PlainPointwise.plan(CpuBackend.cpuOf(planning), planning, chain);
    }
    planning.allowInPlace(0);
    return call -> {
      Tensor x = call.input(0);
      Tensor out = call.output(0);
      Ranges.forEach(
          call,
          x.size(),
          4,
          (from, to) -> {
            for (int at = from; at < to; at++) {
              out.setDouble(at, function.applyAsDouble(x.getDouble(at)));
            }
          });
    };
  }

  /** For integers, which doubles would round. */
  static Step planExact(Planning planning, LongUnaryOperator function) {
    planning.allowInPlace(0);
    return call -> {
      Tensor x = call.input(0);
      Tensor out = call.output(0);
      Ranges.forEach(
          call,
          x.size(),
          1,
          (from, to) -> {
            for (int at = from; at < to; at++) {
              out.setLong(at, function.applyAsLong(x.getLong(at)));
            }
          });
    };
  }
}
