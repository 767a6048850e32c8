package dev.oarlock.ops.detection;

import dev.oarlock.core.BadModelException;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The anchors of a single-shot detector, for each cell of a feature map. */
@Operator(
    name = "prior_box",
    inputs = {"input", "image"},
    outputs = {"boxes", "variances"},
    cpuOnly = true)
public record PriorBox(
    PriorGrid grid,
    double[] minSizes,
    double[] maxSizes,
    double[] aspectRatios,
    @Default("true") boolean flip,
    boolean minMaxAspectRatiosOrder)
    implements PlainOperator {

  /** Refuses a size without its pair. */
  public PriorBox {
    if (maxSizes.length != 0 && maxSizes.length != minSizes.length) {
      throw new BadModelException("it needs as many max_sizes as min_sizes");
    }
  }

  /** The width and height of each anchor of a cell. */
  private List<double[]> sizes() {
    List<double[]> sizes = new ArrayList<>();
    for (int at = 0; at < minSizes.length; at++) {
      double size = minSizes[at];
      int first = sizes.size();
      for (double ratio : ratios()) {
        sizes.add(new double[] {size * Math.sqrt(ratio), size / Math.sqrt(ratio)});
      }
      if (maxSizes.length > 0) {
        double between = Math.sqrt(size * maxSizes[at]);
        sizes.add(
            minMaxAspectRatiosOrder ? first + 1 : sizes.size(), new double[] {between, between});
      }
    }
    return sizes;
  }

  private List<Double> ratios() {
    List<Double> ratios = new ArrayList<>(List.of(1.0));
    for (double ratio : aspectRatios) {
      if (ratios.stream().noneMatch(known -> Math.abs(known - ratio) < 1e-6)) {
        ratios.addAll(flip ? List.of(ratio, 1 / ratio) : List.of(ratio));
      }
    }
    return ratios;
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType map = Checks.floating(Checks.rank(4, operands.type(0)));
    Checks.rank(4, operands.type(1));
    return Collections.nCopies(2, map.withShape(map.dim(2), map.dim(3), sizes().size(), 4));
  }

  @Override
  public void compute(Call call) {
    int rows = call.input(0).type().dim(2);
    int columns = call.input(0).type().dim(3);
    double height = call.input(1).type().dim(2);
    double width = call.input(1).type().dim(3);

    double across = grid.hasSteps() ? grid.stepW() / width : 1.0 / columns;
    double down = grid.hasSteps() ? grid.stepH() / height : 1.0 / rows;
    List<double[]> sizes = sizes();
    for (int index = 0; index < rows * columns * sizes.size(); index++) {
      int cell = index / sizes.size();
      int row = cell / columns;
      double[] size = sizes.get(index % sizes.size());
      Box box =
          Box.around(
              (cell % columns + grid.offset()) * across,
              (row + grid.offset()) * down,
              size[0] / width,
              size[1] / height,
              0);
      grid.write(call, index, box);
    }
  }
}
