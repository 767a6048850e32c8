package dev.oarlock.ops.gpu.internal.kernels;

import dev.oarlock.core.DataType;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.LaunchPlanning;
import dev.oarlock.core.op.LaunchPlanning.Extent;
import dev.oarlock.core.op.LaunchPlanning.Pointer;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.ops.epilogue.Epilogue;
import dev.oarlock.ops.fusion.Fusion;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.Lines;
import dev.oarlock.ops.shared.Shapes;
import dev.oarlock.ops.shared.Walk;
import java.util.ArrayList;
import java.util.List;

/**
 * The shape rule of a convolution or matrix product with its epilogue. A fused node has three more
 * slots: the epilogue's parameters, its operand, and the filter in the order that its kernel reads.
 */
record FusedLayer(ShapeRule layer, Epilogue epilogue) implements ShapeRule {
  private static final int PARAMETERS = 3;
  private static final int OPERAND = 4;
  static final int PACKED_FILTER = 5;

  private static final long NULL = 0;

  /**
   * The launch that computes the sums. Its function takes both factors, the output, the epilogue's
   * parameters, operand and stages, and then the structs.
   *
   * @param splits into how many parts it cuts the depth
   */
  record Sums(String function, int blocks, int threads, int splits, List<int[]> structs) {
    /** With a thread for each of so many pieces of work. */
    static Sums each(String function, int count, int[]... structs) {
      int threads = 256;
      return new Sums(function, Math.ceilDiv(count, threads), threads, 1, List.of(structs));
    }
  }

  /** The node's rule, with an empty epilogue if no pass has given it one. */
  static FusedLayer of(LaunchPlanning planning) {
    return planning.rule() instanceof FusedLayer fused
        ? fused
        : new FusedLayer(planning.rule(), Epilogue.NONE);
  }

  TensorType sumsType(Operands operands) {
    return layer.infer(operands).getFirst();
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType sums = sumsType(operands);
    return List.of(
        operands.has(OPERAND)
            ? sums.withShape(
                Shapes.broadcast(
                    sums.shape(), Checks.of(DataType.FLOAT32, operands.type(OPERAND)).shape()))
            : sums);
  }

  /**
   * The layer applies the epilogue itself, unless its depth is split or the operand is broadcast.
   * Then a second launch adds the parts and applies it.
   */
  void launch(LaunchPlanning planning, Pointer left, Pointer right, int channelAxis, Sums sums) {
    TensorType type = sumsType(planning);
    TensorType operandType = planning.has(OPERAND) ? planning.type(OPERAND) : type;
    boolean inOne = sums.splits == 1 && operandType.hasShapeOf(type);
    Pointer parameters = planning.input(PARAMETERS);
    Pointer operand = planning.input(OPERAND);
    Pointer target = inOne ? planning.output(0) : planning.scratch(type.byteSize() * sums.splits);
    List<Object> arguments = new ArrayList<>(List.of(left, right, target));
    arguments.addAll(
        inOne
            ? List.of(parameters, operand, struct(epilogue))
            : List.of(NULL, NULL, struct(Epilogue.NONE)));
    arguments.addAll(sums.structs);
    planning.launch(
        sums.function, Extent.of(sums.blocks), Extent.of(sums.threads), arguments.toArray());
    if (!inOne) {
      TensorType out = planning.outputType(0);
      Lines channels = Lines.of(type, channelAxis);
      planning.launchEach(
          "finish_layer",
          out.size(),
          target,
          planning.output(0),
          parameters,
          operand,
          struct(epilogue),
          Structs.layout(Walk.broadcasting(out, type, operandType)),
          Structs.join(
              new int[] {out.size(), type.size(), sums.splits},
              Structs.divisors(channels.length(), channels.step())));
    }
  }

  private static int[] struct(Epilogue epilogue) {
    int[] struct = new int[2 + Fusion.MAX_STAGES];
    struct[0] = epilogue.stages().size();
    struct[1] = epilogue.parameters();
    for (int at = 0; at < struct[0]; at++) {
      struct[2 + at] = UnaryFunction.valueOf(epilogue.stages().get(at).name()).code();
    }
    return struct;
  }
}
