package dev.oarlock.ops.nn;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.UnsupportedOperatorException;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.DataFormat;
import dev.oarlock.ops.shared.Volume;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Resizes one to three axes. Positions are in float32, as Paddle's are. */
@Operator(
    name = {
      "nearest_interp",
      "linear_interp",
      "bilinear_interp",
      "trilinear_interp",
      "bicubic_interp"
    },
    inputs = {"x", "out_size?", "size_tensor?", "scale_tensor?"})
public record Interpolate(
    String operator,
    String interpMethod,
    @Default("true") boolean alignCorners,
    @Default("1") int alignMode,
    boolean ratioFromSizes,
    DataFormat format,
    @Default("-1") long outD,
    @Default("-1") long outH,
    @Default("-1") long outW,
    List<Number> scale)
    implements ShapeRule, Kernel {
  /** The parameter of Keys' cubic kernel. */
  private static final double CUBIC = -0.75;

  /** An axis of the output; the scale is 0 where the size was given. */
  private record Extent(long size, float scale) {}

  /** Refuses a method other than the one that the operator is named for. */
  public Interpolate {
    String named = operator.replace("_interp", "");
    if (!interpMethod.isEmpty() && !interpMethod.equals(named)) {
      throw new UnsupportedOperatorException(
          "interp_method is '" + interpMethod + "', but only " + named + " can be run");
    }
    interpMethod = named;
  }

  /** Whether each output is a copy of one input. */
  public boolean nearest() {
    return interpMethod.equals("nearest");
  }

  /** Whether positions are those of the pixels' centres. */
  public boolean halfPixel() {
    return !nearest() && !alignCorners && (interpMethod.equals("bicubic") || alignMode == 0);
  }

  /** The factor that the attributes give for an axis; 0 if they give none. */
  public float storedScale(int axis) {
    return scale.isEmpty() ? 0 : scale.get(Math.min(axis, scale.size() - 1)).floatValue();
  }

  private Volume input(Operands operands) {
    TensorType x = operands.type(0);
    int sides =
        interpMethod.equals("linear")
            ? 1
            : interpMethod.equals("trilinear") || (nearest() && x.rank() == 5) ? 3 : 2;
    return Volume.of(nearest() ? x : Checks.floating(x), sides, format.channelsLast());
  }

  private Extent extent(Operands operands, int axis) {
    int sides = input(operands).sides();
    int input = input(operands).side(axis);
    Tensor scales = operands.has(3) ? operands.values(3).getFirst() : null;
    float scale =
        scales == null || scales.size() == 0
            ? storedScale(axis)
            : (float) scales.getDouble(Math.min(axis, scales.size() - 1));
    long[] given = operands.longs(operands.has(2) ? 2 : 1);
    long size =
        given.length == sides
            ? given[axis]
            : scale > 0 ? (long) (input * scale) : new long[] {outD, outH, outW}[3 - sides + axis];
    if (size < 1 || input < 1 || (given.length != 0 && given.length != sides)) {
      throw new BadInputException(
          "a side of %s cannot be resized to %s"
              .formatted(input, given.length > 0 ? Arrays.toString(given) : size));
    }
    return new Extent(size, operands.has(2) || ratioFromSizes ? 0 : scale);
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    Volume in = input(operands);
    return List.of(in.resized(in.channels(), axis -> extent(operands, axis).size));
  }

  /** How far the input moves with each output pixel. */
  public float ratio(Operands operands, int axis) {
    int input = input(operands).side(axis);
    Extent extent = extent(operands, axis);
    int output = (int) extent.size;
    return output == 1
        ? 0
        : alignCorners
            ? (input - 1f) / (output - 1)
            : extent.scale > 0 ? 1 / extent.scale : (float) input / output;
  }

  private Resampling.Axis samples(int input, int output, float ratio) {
    int taps = nearest() ? 1 : interpMethod.equals("bicubic") ? 4 : 2;
    int[] inputs = new int[TensorType.of(DataType.INT32, output, taps).size()];
    double[] weights = new double[inputs.length];
    for (int at = 0; at < output; at++) {
      float position =
          nearest()
              ? ratio * at + (alignCorners ? 0.5f : 0)
              : halfPixel() ? ratio * (at + 0.5f) - 0.5f : ratio * at;
      long low = (long) Math.floor(position) - (taps == 4 ? 1 : 0);
      for (int tap = 0; tap < taps; tap++) {
        double distance = Math.abs((double) position - (double) (low + tap));
        inputs[at * taps + tap] = Math.clamp(low + tap, 0, input - 1);
        weights[at * taps + tap] = taps == 1 ? 1 : taps == 2 ? 1 - distance : cubic(distance);
      }
    }
    return new Resampling.Axis(taps, inputs, weights);
  }

  private static double cubic(double distance) {
    return distance <= 1
        ? ((CUBIC + 2) * distance - CUBIC - 3) * distance * distance + 1
        : CUBIC * (((distance - 5) * distance + 8) * distance - 4);
  }

  @Override
  public Step plan(Planning planning) {
    if (planning.type(0).hasShapeOf(planning.outputType(0))) {
      return planning.view();
    }
    Volume in = input(planning);
    Volume out = new Volume(planning.outputType(0), format.channelsLast());
    return new Resampling(
        in,
        out,
        IntStream.range(0, in.sides())
            .mapToObj(axis -> samples(in.side(axis), out.side(axis), ratio(planning, axis)))
            .toList());
  }
}
