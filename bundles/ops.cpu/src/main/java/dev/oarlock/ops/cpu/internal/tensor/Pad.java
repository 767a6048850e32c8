package dev.oarlock.ops.cpu.internal.tensor;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.cpu.internal.support.Moves;
import dev.oarlock.ops.cpu.internal.support.Ranges;
import dev.oarlock.ops.cpu.shared.Checks;
import dev.oarlock.ops.cpu.shared.Shapes;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Pads the three spatial axes: with a constant, by reflection, by the edge, or by wrapping round.
 */
@Operator(
    name = "pad3d",
    inputs = {"x", "paddings"})
public final class Pad implements ShapeRule, Kernel {
  private final String mode;
  private final double value;
  private final int depthAxis;

  public Pad(Node node) {
    mode = node.attributes().getChoice("mode", "constant", "reflect", "replicate", "circular");
    value = node.attributes().getDouble("pad_value", 0);
    depthAxis = Checks.channelsLast(node.attributes()) ? 1 : 2;
  }

  /** The paddings begin with the width's two. */
  private long padding(Operands operands, int axis, int side) {
    long[] paddings = operands.longs(1);
    if (paddings.length != 6) {
      throw new BadInputException(
          "the paddings are " + Arrays.toString(paddings) + ", where six are expected");
    }
    return axis < depthAxis || axis > depthAxis + 2
        ? 0
        : Math.clamp(
            paddings[2 * (depthAxis + 2 - axis) + side],
            Integer.MIN_VALUE / 2,
            Integer.MAX_VALUE / 2);
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = Checks.rank(5, operands.type(0));
    long[] shape = Shapes.widen(x.shape());
    for (int axis = 0; axis < shape.length; axis++) {
      long widest = Math.max(padding(operands, axis, 0), padding(operands, axis, 1));
      if (widest > 0
          && ((mode.equals("reflect") && widest >= shape[axis])
              || (!mode.equals("constant") && shape[axis] == 0))) {
        throw new BadInputException(
            "a side of " + shape[axis] + " is too small for a " + mode + " padding of " + widest);
      }
      shape[axis] += padding(operands, axis, 0) + padding(operands, axis, 1);
    }
    return List.of(x.withShape(shape));
  }

  /** Negative where the constant stands. */
  private int source(int position, int size) {
    return switch (mode) {
      case "reflect" -> size - 1 - Math.abs(size - 1 - Math.abs(position));
      case "replicate" -> Math.clamp(position, 0, size - 1);
      case "circular" -> Math.floorMod(position, size);
      default -> position < size ? position : -1;
    };
  }

  @Override
  public Step plan(Planning planning) {
    TensorType in = planning.type(0);
    TensorType out = planning.outputType(0);
    int[][] sources = new int[5][];
    Arrays.setAll(
        sources,
        axis -> {
          int before = (int) padding(planning, axis, 0);
          return IntStream.range(0, out.dim(axis))
              .map(at -> source(at - before, in.dim(axis)))
              .toArray();
        });
    int width = out.dim(4);
    return call ->
        Ranges.forEach(
            call,
            out.size() / width,
            width,
            (from, to) -> {
              Tensor x = call.input(0);
              Tensor padded = call.output(0);
              for (int row = from; row < to; row++) {
                int start = 0;
                for (int axis = 0; axis < 4 && start >= 0; axis++) {
                  int source = sources[axis][row / out.size(axis + 1, 4) % out.dim(axis)];
                  start = source < 0 ? -1 : start + source * in.size(axis + 1, 5);
                }
                for (int at = 0; at < width; at++) {
                  if (start < 0 || sources[4][at] < 0) {
                    padded.setDouble(row * width + at, value);
                  } else {
                    Moves.copy(x, start + sources[4][at], padded, row * width + at, 1);
                  }
                }
              }
            });
  }
}
