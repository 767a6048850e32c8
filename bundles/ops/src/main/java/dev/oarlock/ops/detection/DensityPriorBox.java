package dev.oarlock.ops.detection;

import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Named;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Anchors of which the smaller ones are repeated on a finer grid within each cell. */
@Operator(
    name = "density_prior_box",
    inputs = {"input", "image"},
    outputs = {"boxes", "variances"},
    cpuOnly = true)
public record DensityPriorBox(
    PriorGrid grid,
    double[] fixedSizes,
    double[] fixedRatios,
    int[] densities,
    @Named("flatten_to_2d") boolean flatten)
    implements PlainOperator {

  /** Refuses a size without its density. */
  public DensityPriorBox {
    Checks.count("densities", fixedSizes.length, densities.length);
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType map = Checks.floating(Checks.rank(4, operands.type(0)));
    Checks.rank(4, operands.type(1));
    long perCell =
        Arrays.stream(densities)
            .mapToLong(side -> map.withShape(fixedRatios.length, side, side).size())
            .sum();
    TensorType type = map.withShape(new long[] {map.dim(2), map.dim(3), perCell, 4});
    return Collections.nCopies(2, flatten ? type.withShape(type.size() / 4, 4) : type);
  }

  @Override
  public void compute(Call call) {
    int rows = call.input(0).type().dim(2);
    int columns = call.input(0).type().dim(3);
    double height = call.input(1).type().dim(2);
    double width = call.input(1).type().dim(3);

    double across = grid.hasSteps() ? grid.stepW() : width / columns;
    double down = grid.hasSteps() ? grid.stepH() : height / rows;

    List<Box> pattern = pattern((int) ((across + down) / 2));
    for (int index = 0; index < call.output(0).size() / 4; index++) {
      int row = index / pattern.size() / columns;
      double x = (index / pattern.size() % columns + grid.offset()) * across;
      double y = (row + grid.offset()) * down;
      Box own = pattern.get(index % pattern.size());
      Box box =
          new Box(
              (float) Math.max((x + own.left()) / width, 0),
              (float) Math.max((y + own.top()) / height, 0),
              (float) Math.min((x + own.right()) / width, 1),
              (float) Math.min((y + own.bottom()) / height, 1));
      grid.write(call, index, box);
    }
  }

  /** The anchors of one cell, around its centre. */
  private List<Box> pattern(int step) {
    List<Box> boxes = new ArrayList<>();
    for (int at = 0; at < densities.length; at++) {
      double size = fixedSizes[at];
      int density = densities[at];
      int shift = step / Math.max(1, density);
      for (double ratio : fixedRatios) {
        double stretch = Math.sqrt(ratio);
        for (int point = 0; point < density * density; point++) {
          int row = point / density;
          boxes.add(
              Box.around(
                  (point % density + 0.5) * shift - step / 2.0,
                  (row + 0.5) * shift - step / 2.0,
                  size * stretch,
                  size / stretch,
                  0));
        }
      }
    }
    return boxes;
  }
}
