package dev.oarlock.ops.detection;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Attribute.IfOperator;
import dev.oarlock.core.op.Attribute.Named;
import dev.oarlock.core.op.Attribute.Positive;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.Functions;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.shared.Volume;
import dev.oarlock.ops.support.CancellationPoll;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/**
 * Cuts each box out of a feature map as a grid of whole pixels: their maxima, or for {@code
 * psroi_pool} their averages, with channels of its own for each bin.
 */
@Operator(
    name = {"roi_pool", "psroi_pool"},
    inputs = {"x", "boxes", "boxes_num?"})
public record RoiPool(
    @IfOperator("psroi_pool") boolean byPosition,
    @Named("pooled_height") @Positive int rows,
    @Named("pooled_width") @Positive int columns,
    @Default("1") float spatialScale)
    implements PlainOperator {
  private record Bin(int first, int end) {}

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = Checks.floating(Checks.rank(4, operands.type(0)));
    int channels =
        byPosition ? Checks.quotient(Checks.quotient(x.dim(1), rows), columns) : x.dim(1);
    return List.of(x.withShape(Box.rows(operands.type(1)), channels, rows, columns));
  }

  private static float rounded(float value) {
    return (float) Functions.roundAwayFromZero(value);
  }

  private Bin bin(float from, float to, int index, int bins, int size) {
    float start = byPosition ? rounded(from) * spatialScale : rounded(from * spatialScale);
    float side =
        (byPosition
                ? Math.max((rounded(to) + 1) * spatialScale - start, 0.1f)
                : Math.max(rounded(to * spatialScale) - start + 1, 1))
            / bins;
    float inside = byPosition ? start : 0;
    double outside = start - inside;
    return new Bin(
        Math.clamp((long) (Math.floor(index * side + inside) + outside), 0, size),
        Math.clamp((long) (Math.ceil((index + 1) * side + inside) + outside), 0, size));
  }

  @Override
  public void compute(Call call) {
    Volume map = new Volume(call.input(0).type(), false);
    int cells = call.output(0).type().size(1, 4);
    Counts.forEachBox(
        call,
        map,
        (firstPlane, index) -> {
          Box box = Box.at(call.input(1), index);
          CancellationPoll poll = new CancellationPoll(call);
          for (int at = 0; at < cells; at++) {
            Bin down = bin(box.top(), box.bottom(), at / columns % rows, rows, map.side(0));
            Bin across = bin(box.left(), box.right(), at % columns, columns, map.side(1));
            poll.add((long) (down.end - down.first) * (across.end - across.first));
            int plane = firstPlane + (byPosition ? at : at / columns / rows);
            call.output(0)
                .setDouble(index * cells + at, pool(call.input(0), map, plane, down, across));
          }
        });
  }

  private double pool(Tensor features, Volume map, int plane, Bin down, Bin across) {
    DoubleSummaryStatistics values = new DoubleSummaryStatistics();
    for (int y = down.first; y < down.end; y++) {
      int row = map.start(plane) + y * map.side(1);
      for (int x = across.first; x < across.end; x++) {
        values.accept(features.getDouble(row + x));
      }
    }
    return byPosition || values.getCount() == 0 ? values.getAverage() : values.getMax();
  }
}
