package dev.oarlock.ops.cpu.emit.generate;

import dev.oarlock.ops.cpu.micro.Gelu;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** {@link Gelu} on a few values in turns, since each alone is one long chain of instructions. */
final class GeluByPower {
  private final VectorCode code;
  private final List<Chain> chains;

  /** The registers of one value. */
  private record Chain(int x, int size, int power) {}

  /** Takes two spare registers for each value. */
  GeluByPower(VectorCode code, int first, int count, int firstSpare) {
    this.code = code;
    this.chains =
        IntStream.range(0, count)
            .mapToObj(at -> new Chain(first + at, firstSpare + 2 * at, firstSpare + 2 * at + 1))
            .toList();
  }

  void emit() {
    each(
        it -> {
          code.op(Op.AND, it.size, it.x, Constant.ALL_BUT_SIGN);
          code.op(Op.MIN_INTEGERS, it.size, it.size, Constant.GELU_LARGEST_SIZE);
          code.zero(it.power);
          code.op(Op.MAX, it.x, it.power, it.x);
          code.load(it.power, Constant.GELU_8);
        });
    code.horner(
        chains.stream().map(it -> new VectorCode.Horner(it.power, it.size)).toList(),
        Constant.GELU_7,
        Constant.GELU_6,
        Constant.GELU_5,
        Constant.GELU_4,
        Constant.GELU_3,
        Constant.GELU_2,
        Constant.GELU_1,
        Constant.GELU_0);
    each(it -> code.op(Op.MULTIPLY, it.power, it.power, it.power));
    each(it -> code.op(Op.MULTIPLY, it.power, it.power, it.power));
    each(it -> code.op(Op.SUBTRACT_PRODUCT, it.x, it.size, it.power));
  }

  private void each(Consumer<Chain> step) {
    chains.forEach(step);
  }
}
