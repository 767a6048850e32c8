package dev.oarlock.ops.cpu.internal.nn;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.graph.Attributes;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.op.Kernel;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.core.op.Planning;
import dev.oarlock.core.op.ShapeRule;
import dev.oarlock.core.op.Step;
import dev.oarlock.ops.cpu.internal.fusion.Lowerable;
import dev.oarlock.ops.cpu.internal.fusion.Lowering;
import dev.oarlock.ops.cpu.internal.support.Image;
import dev.oarlock.ops.cpu.internal.support.Ranges;
import dev.oarlock.ops.cpu.internal.tuned.Upsample;
import dev.oarlock.ops.cpu.shared.Checks;
import dev.oarlock.ops.cpu.shared.Described;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;

/**
 * Resizes images, by the nearest pixel or bilinearly. Positions are in float32, as Paddle's are.
 */
@Operator(
    name = {"nearest_interp", "bilinear_interp"},
    inputs = {"x", "out_size?", "size_tensor?", "scale_tensor?"})
public final class Interpolate implements ShapeRule, Kernel, Lowerable, Described.Resizing {
  private final boolean nearest;
  private final boolean alignCorners;
  private final boolean halfPixel;
  private final boolean ratioFromSizes;
  private final boolean channelsLast;
  private final long[] storedSize;
  private final List<Number> storedScale;

  /** An output's two inputs along an axis, and the weight of the second. */
  private record Sample(int low, int high, float weight) {}

  /** An axis of the output; the scale is 0 where the size was given. */
  private record Extent(long size, float scale) {}

  public Interpolate(Node node) {
    Attributes attributes = node.attributes();
    nearest = node.operator().equals("nearest_interp");
    attributes.getChoice("interp_method", nearest ? "nearest" : "bilinear");
    alignCorners = attributes.getBoolean("align_corners", true);
    halfPixel = !alignCorners && attributes.getInt("align_mode", 1) == 0;
    ratioFromSizes = attributes.getBoolean("ratio_from_sizes", false);
    channelsLast = Checks.channelsLast(attributes);
    storedSize = new long[] {attributes.getLong("out_h", -1), attributes.getLong("out_w", -1)};
    storedScale = attributes.getNumbers("scale");
  }

  private float storedScale(int axis) {
    return storedScale.isEmpty()
        ? 0
        : storedScale.get(Math.min(axis, storedScale.size() - 1)).floatValue();
  }

  private Extent extent(Operands operands, int axis, int input) {
    Tensor scales = operands.has(3) ? operands.values(3).getFirst() : null;
    float scale =
        scales == null || scales.size() == 0
            ? storedScale(axis)
            : (float) scales.getDouble(Math.min(axis, scales.size() - 1));
    long[] given = operands.longs(operands.has(2) ? 2 : 1);
    long size =
        given.length == 2 ? given[axis] : scale > 0 ? (long) (input * scale) : storedSize[axis];
    if (size < 1 || input < 1 || (given.length != 0 && given.length != 2)) {
      throw new BadInputException(
          "a side of "
              + input
              + " cannot be resized to "
              + (given.length > 0 ? Arrays.toString(given) : size));
    }
    return new Extent(size, operands.has(2) || ratioFromSizes ? 0 : scale);
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    Image in = Image.of(Checks.floating(operands.type(0)), channelsLast);
    int[] size =
        TensorType.of(
                DataType.BOOL,
                new long[] {
                  extent(operands, 0, in.height()).size, extent(operands, 1, in.width()).size
                })
            .shape();
    return List.of(in.resized(in.channels(), size[0], size[1]).type(operands.type(0).dataType()));
  }

  @Override
  public float ratio(Operands operands, int axis) {
    int input = operands.type(0).dim(axis + (channelsLast ? 1 : 2));
    Extent extent = extent(operands, axis, input);
    int output = (int) extent.size;
    return output == 1
        ? 0
        : alignCorners
            ? (input - 1f) / (output - 1)
            : extent.scale > 0 ? 1 / extent.scale : (float) input / output;
  }

  private Sample[] samples(int input, int output, float ratio) {
    Sample[] samples = new Sample[output];
    for (int at = 0; at < output; at++) {
      float position =
          nearest
              ? ratio * at + (alignCorners ? 0.5f : 0)
              : halfPixel ? Math.max(0, ratio * (at + 0.5f) - 0.5f) : ratio * at;
      int low = Math.min((int) position, input - 1);
      samples[at] = new Sample(low, Math.min(low + 1, input - 1), position - low);
    }
    return samples;
  }

  @Override
  public Step plan(Planning planning) {
    if (planning.type(0).hasShapeOf(planning.outputType(0))) {
      return planning.view();
    }
    Image in = Image.of(planning.type(0), channelsLast);
    Image out = Image.of(planning.outputType(0), channelsLast);
    Sample[] rows = samples(in.height(), out.height(), ratio(planning, 0));
    Sample[] columns = samples(in.width(), out.width(), ratio(planning, 1));
    return call -> {
      Tensor input = call.input(0);
      Tensor output = call.output(0);
      Ranges.forEach(
          call,
          out.planes(),
          (long) rows.length * columns.length,
          (from, to) -> {
            for (int plane = from; plane < to; plane++) {
              for (int y = 0; y < rows.length; y++) {
                for (int x = 0; x < columns.length; x++) {
                  output.setDouble(
                      out.index(plane, y, x), sample(input, in, plane, rows[y], columns[x]));
                }
              }
            }
          });
    };
  }

  private double sample(Tensor input, Image in, int plane, Sample y, Sample x) {
    double corner = input.getDouble(in.index(plane, y.low, x.low));
    if (nearest) {
      return corner;
    }
    double upper =
        corner * (1 - x.weight) + input.getDouble(in.index(plane, y.low, x.high)) * x.weight;
    double lower =
        input.getDouble(in.index(plane, y.high, x.low)) * (1 - x.weight)
            + input.getDouble(in.index(plane, y.high, x.high)) * x.weight;
    return upper * (1 - y.weight) + lower * y.weight;
  }

  @Override
  public boolean lower(Node node, Lowering lowering) {
    OptionalInt channels = lowering.blockedChannels(node, 0);
    boolean byAttribute =
        node.inputs(1).isEmpty() && node.inputs(2).isEmpty() && node.inputs(3).isEmpty();
    if (!nearest
        || alignCorners
        || channelsLast
        || channels.isEmpty()
        || !byAttribute
        || !isSmallWhole(storedScale(0))
        || !isSmallWhole(storedScale(1))) {
      return false;
    }
    lowering.replace(
        node,
        new Upsample(
            lowering.cpu(), channels.getAsInt(), (int) storedScale(0), (int) storedScale(1)),
        channels.getAsInt());
    return true;
  }

  private static boolean isSmallWhole(float scale) {
    return scale >= 1 && scale <= Upsample.MAX_FACTOR && scale == Math.rint(scale);
  }
}
