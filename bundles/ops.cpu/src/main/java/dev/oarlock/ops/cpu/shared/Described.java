package dev.oarlock.ops.cpu.shared;

import dev.oarlock.core.op.Operands;
import java.util.BitSet;

/** What a shape rule can tell another device's kernel, so that Paddle's rules are written once. */
public final class Described {
  private Described() {}

  /** Some elements of a tensor: from an offset on, with a stride for each axis of their shape. */
  public static final class View {
    public final int offset;
    public final int[] shape;
    public final int[] strides;

    public View(int offset, int[] shape, int[] strides) {
      this.offset = offset;
      this.shape = shape;
      this.strides = strides;
    }
  }

  /** An operator whose output is a view of its first input, made dense. */
  public interface Strided {
    View view(Operands operands);
  }

  /** An operator that slides a window over an image. Axis 0 is the height. */
  public interface Windowed {
    Sliding.Axis along(Operands operands, int axis);
  }

  /** An operator that resizes an image. */
  public interface Resizing {
    /** How far the input moves with each output pixel. */
    float ratio(Operands operands, int axis);
  }

  /** An elementwise function with constants of its own, such as a slope. */
  public interface Parameterised {
    double[] parameters(Operands operands);
  }

  /** An operator that reduces some axes. */
  public interface Reducing {
    BitSet reduced(Operands operands);
  }
}
