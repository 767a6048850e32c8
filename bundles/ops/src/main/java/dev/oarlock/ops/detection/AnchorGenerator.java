package dev.oarlock.ops.detection;

import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import java.util.Collections;
import java.util.List;

/** The anchors of a region proposal network, in pixels, for each cell of a feature map. */
@Operator(
    name = "anchor_generator",
    inputs = "input",
    outputs = {"anchors", "variances"},
    cpuOnly = true)
public record AnchorGenerator(
    double[] anchorSizes,
    double[] aspectRatios,
    double[] stride,
    double[] variances,
    @Default("0.5") double offset)
    implements PlainOperator {

  /** Refuses lists of the wrong length. */
  public AnchorGenerator {
    Checks.count("strides", 2, stride.length);
    Checks.count("variances", 4, variances.length);
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType map = Checks.floating(Checks.rank(4, operands.type(0)));
    return Collections.nCopies(
        2,
        map.withShape(
            new long[] {
              map.dim(2), map.dim(3), (long) anchorSizes.length * aspectRatios.length, 4
            }));
  }

  @Override
  public void compute(Call call) {
    TensorType type = call.output(0).type();
    double across = stride[0];
    double down = stride[1];
    for (int index = 0; index < type.size() / 4; index++) {
      int column = index / type.dim(2) % type.dim(1);
      int row = index / type.dim(2) / type.dim(1);
      double size = anchorSizes[index % anchorSizes.length];
      double ratio = aspectRatios[index / anchorSizes.length % aspectRatios.length];
      long width = Math.round(Math.sqrt(across * down / ratio));
      long height = Math.round((double) width * ratio);
      Box.around(
              column * across + offset * (across - 1),
              row * down + offset * (down - 1),
              size / across * (double) width - 1,
              size / down * (double) height - 1,
              0)
          .write(call.output(0), 4 * index);
      Box.of(variances).write(call.output(1), 4 * index);
    }
  }
}
