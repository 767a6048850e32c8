package dev.oarlock.ops.detection;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operands;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.Checks;
import dev.oarlock.ops.shared.Functions;
import dev.oarlock.ops.shared.PlainOperator;
import dev.oarlock.ops.shared.Volume;
import dev.oarlock.ops.support.Each;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** Decodes a YOLO head into boxes in the picture's pixels, and scores by class. */
@Operator(
    name = "yolo_box",
    inputs = {"x", "img_size"},
    outputs = {"boxes", "scores"})
public record YoloBox(
    int[] anchors,
    int classNum,
    @Default("0.01") double confThresh,
    @Default("32") int downsampleRatio,
    @Default("true") boolean clipBbox,
    @Default("1") double scaleXY,
    boolean iouAware,
    @Default("0.5") double iouAwareFactor)
    implements PlainOperator {

  private int count() {
    return anchors.length / 2;
  }

  @Override
  public List<TensorType> infer(Operands operands) {
    TensorType x = Checks.floating(Checks.rank(4, operands.type(0)));
    Checks.channels(
        Math.clamp(count() * (classNum + (iouAware ? 6L : 5L)), -1, Integer.MAX_VALUE), x.dim(1));
    Checks.channels(2 * x.dim(0), operands.type(1).size());
    return List.of(
        x.withShape(x.dim(0), count() * x.size(2, 4), 4),
        x.withShape(x.dim(0), count() * x.size(2, 4), classNum));
  }

  @Override
  public void compute(Call call) {
    Volume map = new Volume(call.input(0).type(), false);
    call.output(0).memory().fill((byte) 0);
    call.output(1).memory().fill((byte) 0);
    Each.index(call, call.output(0).size() / 4, 8L * classNum, index -> decode(call, map, index));
  }

  private void decode(Call call, Volume map, int index) {
    int rows = map.side(0);
    int columns = map.side(1);
    int cells = rows * columns;
    int picture = index / cells / count();
    int anchor = index / cells % count();
    int cell = index % cells;
    int row = cell / columns;
    int column = cell % columns;
    Tensor x = call.input(0);
    // The predicted overlaps of all anchors come before everything else.
    int first = picture * map.channels() + (iouAware ? count() : 0) + anchor * (classNum + 5);
    IntToDoubleFunction entry = channel -> x.getDouble((first + channel) * cells + cell);
    double confidence = Functions.sigmoid(entry.applyAsDouble(4));
    if (iouAware) {
      double overlap =
          Functions.sigmoid(x.getDouble((picture * map.channels() + anchor) * cells + cell));
      confidence = Math.pow(confidence, 1 - iouAwareFactor) * Math.pow(overlap, iouAwareFactor);
    }
    if (confidence < confThresh) {
      return;
    }
    float height = (float) call.input(1).getDouble(2 * picture);
    float width = (float) call.input(1).getDouble(2 * picture + 1);
    Box box =
        Box.around(
            (column + 0.5 + (Functions.sigmoid(entry.applyAsDouble(0)) - 0.5) * scaleXY)
                * width
                / columns,
            (row + 0.5 + (Functions.sigmoid(entry.applyAsDouble(1)) - 0.5) * scaleXY)
                * height
                / rows,
            Math.exp(entry.applyAsDouble(2))
                * anchors[2 * anchor]
                * width
                / downsampleRatio
                / columns,
            Math.exp(entry.applyAsDouble(3))
                * anchors[2 * anchor + 1]
                * height
                / downsampleRatio
                / rows,
            0);
    (clipBbox
            ? new Box(
                Math.max(box.left(), 0),
                Math.max(box.top(), 0),
                Math.min(box.right(), width - 1),
                Math.min(box.bottom(), height - 1))
            : box)
        .write(call.output(0), 4 * index);
    for (int label = 0; label < classNum; label++) {
      call.output(1)
          .setDouble(
              index * classNum + label,
              confidence * Functions.sigmoid(entry.applyAsDouble(5 + label)));
    }
  }
}
