package dev.oarlock.ops.gpu.internal.kernels;

import static dev.oarlock.ops.gpu.internal.kernels.Structs.QUAD;

import dev.oarlock.ops.gpu.internal.kernels.Structs.Image;
import dev.oarlock.ops.shared.Sliding;
import dev.oarlock.ops.shared.Walk;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A batch of matrix products as {@code product.cuh} takes them.
 *
 * @param batch where each product's left and right matrices begin
 */
record Product(Walk batch, Left left, Right right, Out out) {
  /**
   * The strides of the left matrix.
   *
   * @param padded whether each tap's channels are filled up with zeros to whole quads
   */
  record Left(int rowStep, int tapStep, int channelStep, boolean padded) {}

  /** The right matrix: one group's channels of an image, under a window. */
  record Right(Image image, Sliding.Axis down, Sliding.Axis across, boolean transposed) {
    /** Under a window of one pixel. */
    static Right pointwise(Image image) {
      return new Right(image, everyPixel(image.height()), everyPixel(image.width()), false);
    }

    private static Sliding.Axis everyPixel(int size) {
      return new Sliding.Axis(size, 1, 1, 1, 0, size);
    }

    private boolean isSpread() {
      return transposed && (down.stride() > 1 || across.stride() > 1);
    }

    private boolean isPointwise() {
      return isPointwise(down) && isPointwise(across);
    }

    private static boolean isPointwise(Sliding.Axis axis) {
      return axis.kernel() == 1
          && axis.before() == 0
          && axis.start(axis.output() - 1) < axis.input();
    }
  }

  /** Rows or columns, numbered by three digits, and how far each digit moves in the output. */
  record Places(int outer, int middle, int inner, int outerStep, int middleStep, int innerStep) {
    static Places line(int count, int step) {
      return new Places(1, 1, count, 0, 0, step);
    }

    int count() {
      return outer * middle * inner;
    }

    private int[] struct() {
      return Structs.join(
          Structs.divisors(middle, inner), new int[] {outerStep, middleStep, innerStep});
    }
  }

  /**
   * Where the sums go.
   *
   * @param packed whether each four columns are adjacent and aligned
   * @param channelsAreColumns whether the epilogue's channels are, or else the rows' outer digit
   */
  record Out(
      Places rows, Places columns, int productStep, boolean packed, boolean channelsAreColumns) {}

  /** In the order of {@code product.cuh}. */
  enum Access {
    PACKED,
    POINTWISE,
    WINDOW,
    ANY
  }

  int count() {
    int count = 1;
    for (int size : batch.shape()) {
      count *= size;
    }
    return count;
  }

  int rows() {
    return out.rows.count();
  }

  int columns() {
    return out.columns.count();
  }

  /** The sums of the whole batch. */
  int size() {
    return count() * rows() * columns();
  }

  /** The depth, in quads. */
  int quads() {
    return channelQuads() * right.down.kernel() * right.across.kernel();
  }

  private int channelQuads() {
    return Math.ceilDiv(right.image.channels(), QUAD);
  }

  private boolean isLeftPacked() {
    return left.padded
        || (left.channelStep == 1
            && quads() == channelQuads()
            && areWholeQuads(batch.strides(0), left.rowStep, right.image.channels()));
  }

  Access access() {
    Image image = right.image;
    if (!isLeftPacked() || image.channels() % QUAD != 0 || right.isSpread()) {
      return Access.ANY;
    } else if (!right.isPointwise()) {
      return Access.WINDOW;
    }
    return image.channelStep() == 1
            && areWholeQuads(
                batch.strides(1), image.pictureStep(), image.rowStep(), image.pixelStep())
        ? Access.PACKED
        : Access.POINTWISE;
  }

  private static boolean areWholeQuads(int[] strides, int... more) {
    return IntStream.concat(Arrays.stream(strides), Arrays.stream(more))
        .allMatch(elements -> elements % QUAD == 0);
  }

  @SuppressWarnings("EnumOrdinal")
  int[] struct() {
    return Structs.join(
        new int[] {rows(), columns(), quads()},
        Structs.layout(batch),
        new int[] {out.productStep, out.channelsAreColumns ? 0 : out.rows.outer},
        Structs.divisors(channelQuads(), right.across.kernel()),
        new int[] {left.rowStep, left.tapStep, left.channelStep},
        right.image.struct(),
        Structs.window(right.down, right.transposed),
        Structs.window(right.across, right.transposed),
        out.rows.struct(),
        out.columns.struct(),
        new int[] {access().ordinal()},
        Structs.flags(isLeftPacked(), out.packed, out.channelsAreColumns));
  }
}
