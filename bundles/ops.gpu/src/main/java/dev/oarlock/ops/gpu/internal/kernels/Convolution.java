package dev.oarlock.ops.gpu.internal.kernels;

import static dev.oarlock.ops.gpu.internal.kernels.Structs.QUAD;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.LaunchPlanning;
import dev.oarlock.ops.gpu.internal.kernels.Product.Places;
import dev.oarlock.ops.gpu.internal.kernels.Structs.Image;
import dev.oarlock.ops.shared.Sliding;
import dev.oarlock.ops.shared.Walk;
import dev.oarlock.ops.window.Conv2d;
import dev.oarlock.ops.window.ConvAttributes;

/** A convolution of a certain input. As a {@link Product}, each group is one of the batch. */
record Convolution(
    ConvAttributes conv,
    Filter filter,
    Image in,
    Image out,
    Sliding.Axis down,
    Sliding.Axis across) {

  /** The channels of one group, and the strides of its weights as Paddle stores them. */
  record Filter(int groups, int inputs, int outputs, int taps, int inputStep, int outputStep) {
    static Filter of(ConvAttributes conv, TensorType type) {
      int outer = type.dim(0) / conv.groups();
      int inner = type.dim(1);
      int taps = type.size(2, 4);
      return conv.transposed()
          ? new Filter(conv.groups(), outer, inner, taps, inner * taps, taps)
          : new Filter(conv.groups(), inner, outer, taps, taps, inner * taps);
    }

    /** Whether it has too few channels to fill any part of a tile. */
    boolean isDepthwise() {
      return inputs == 1 && outputs < QUAD;
    }

    /** Whether {@link #pack} would change nothing. */
    boolean isPacked() {
      return taps == 1 && inputStep == 1 && inputs % QUAD == 0;
    }

    private int paddedInputs() {
      return Math.ceilDiv(inputs, QUAD) * QUAD;
    }

    /** By output, tap and input, with the inputs filled up to whole quads. */
    Tensor pack(Tensor weights) {
      float[] stored = weights.toFloatArray();
      int padded = paddedInputs();
      float[] packed = new float[groups * outputs * taps * padded];
      for (int line = 0; line < groups * outputs * taps; line++) {
        int output = line / taps;
        int first =
            output / outputs * inputs * outputs * taps
                + output % outputs * outputStep
                + line % taps;
        for (int input = 0; input < inputs; input++) {
          packed[line * padded + input] = stored[first + input * inputStep];
        }
      }
      return Tensor.of(packed, packed.length);
    }
  }

  static Convolution of(Conv2d conv2d, LaunchPlanning planning) {
    boolean channelsLast = conv2d.conv().format().channelsLast();
    return new Convolution(
        conv2d.conv(),
        Filter.of(conv2d.conv(), planning.type(1)),
        Image.of(planning.type(0), channelsLast),
        Image.of(conv2d.infer(planning).getFirst(), channelsLast),
        conv2d.along(planning, 0),
        conv2d.along(planning, 1));
  }

  /** Has a launch compute the sums from the filter, packed if it is, and the image. */
  void launch(LaunchPlanning planning, FusedLayer.Sums sums) {
    int filterSlot = planning.has(FusedLayer.PACKED_FILTER) ? FusedLayer.PACKED_FILTER : 1;
    FusedLayer.of(planning)
        .launch(
            planning,
            planning.input(filterSlot),
            planning.input(0),
            conv.format().channelsLast() ? 3 : 1,
            sums);
  }

  /** For a depthwise function, which takes both images, both windows and a divisor. */
  FusedLayer.Sums byThreads(String function, int threads, int divisor) {
    return FusedLayer.Sums.each(
        function,
        threads,
        in.struct(),
        out.struct(),
        Structs.window(down, conv.transposed()),
        Structs.window(across, conv.transposed()),
        Structs.divisors(divisor));
  }

  /**
   * Where the windows of a transposed convolution lie side by side, each tap is a row of its own,
   * and each input pixel a column. Through a window, most terms would be the zeros of the gaps.
   */
  Product asProduct(boolean packed) {
    boolean unfolds = conv.transposed() && down.liesSideBySide() && across.liesSideBySide();
    int tapStep = packed ? filter.paddedInputs() : 1;
    int outputStep = packed ? filter.taps * tapStep : filter.outputStep;
    int groupStep = filter.outputs * filter.taps * (packed ? tapStep : filter.inputs);
    Image group = in.withChannels(filter.inputs);
    int height = unfolds ? down.kernel() : 1;
    int width = unfolds ? across.kernel() : 1;
    return new Product(
        new Walk(
            new int[] {filter.groups},
            new int[] {groupStep},
            new int[] {filter.inputs * in.channelStep()}),
        new Product.Left(
            unfolds ? tapStep : outputStep, tapStep, packed ? 1 : filter.inputStep, packed),
        unfolds
            ? Product.Right.pointwise(group)
            : new Product.Right(group, down, across, conv.transposed()),
        new Product.Out(
            new Places(
                filter.outputs, height, width, out.channelStep(), out.rowStep(), out.pixelStep()),
            new Places(
                out.count(),
                out.height() / height,
                out.width() / width,
                out.pictureStep(),
                out.rowStep() * height,
                out.pixelStep() * width),
            filter.outputs * out.channelStep(),
            !unfolds && out.pixelStep() == 1 && out.channelStep() % QUAD == 0,
            false));
  }
}
