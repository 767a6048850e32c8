package dev.oarlock.ops.detection;

import dev.oarlock.core.LimitExceededException;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Attribute.Named;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.shared.Volume;
import dev.oarlock.ops.support.CancellationPoll;
import dev.oarlock.ops.support.SampleTable;
import java.util.List;

/** Cuts each box out of a feature map as a grid of averages of bilinear samples. */
@Operator(
    name = "roi_align",
    inputs = {"x", "boxes", "boxes_num?"})
public record RoiAlign(
    @Named("pooled_height") @Default("1") int rows,
    @Named("pooled_width") @Default("1") int columns,
    @Default("1") double spatialScale,
    @Default("-1") int samplingRatio,
    boolean aligned)
    implements PlainOperator {
  /**
   * Keeps a huge box from taking for ever. No feature map needs more samples along a bin's side.
   */
  private static final int MAX_SAMPLES = 1024;

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = Checks.floating(Checks.rank(4, operands.type(0)));
    return List.of(x.withShape(Box.rows(operands.type(1)), x.dim(1), rows, columns));
  }

  @Override
  public void compute(Call call) {
    Volume map = new Volume(call.input(0).type(), false);
    Counts.forEachBox(call, map, (firstPlane, box) -> cut(call, map, firstPlane, box));
  }

  private void cut(Call call, Volume map, int firstPlane, int index) {
    Box box = Box.at(call.input(1), index);
    int height = map.side(0);
    int width = map.side(1);
    double[][] ys = positions(box.top(), box.bottom(), rows, height);
    double[][] xs = positions(box.left(), box.right(), columns, width);
    CancellationPoll poll = new CancellationPoll(call);
    double share = 1.0 / Math.max(1, ys[0].length * xs[0].length);
    for (int row = 0; row < rows; row++) {
      SampleTable samples = new SampleTable(columns);
      for (double[] bin : xs) {
        poll.add((long) ys[row].length * bin.length);
        for (double y : ys[row]) {
          for (double x : bin) {
            samples.addBilinear(y, x, height, width, share);
          }
        }
        samples.endOutput();
      }
      for (int channel = 0; channel < map.channels(); channel++) {
        poll.add((long) columns * ys[0].length * xs[0].length);
        int target = ((index * map.channels() + channel) * rows + row) * columns;
        samples.take(call.input(0), map.start(firstPlane + channel), call.output(0), target);
      }
    }
  }

  /**
   * For each bin its samples. One within a pixel of the map takes the edge; one further out gives
   * 0.
   */
  private double[][] positions(float from, float to, int bins, int size) {
    double start = from * spatialScale - (aligned ? 0.5 : 0);
    float bin =
        (float) (aligned ? (to - from) * spatialScale : Math.max((to - from) * spatialScale, 1))
            / bins;
    int count = samplingRatio > 0 ? samplingRatio : Math.max(0, (int) Math.ceil(bin));
    if (count > MAX_SAMPLES) {
      throw new LimitExceededException(
          "a box needs " + count + " samples along a bin; the limit is " + MAX_SAMPLES);
    }
    double[][] positions = new double[bins][count];
    for (int at = 0; at < bins * count; at++) {
      double position = start + (at + 0.5) * bin / count;
      positions[at / count][at % count] =
          position < -1 || position > size ? -2 : Math.min(Math.max(position, 0), size - 1);
    }
    return positions;
  }
}
