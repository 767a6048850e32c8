package dev.oarlock.vision.internal.table;

import dev.oarlock.core.Tensor;
import dev.oarlock.vision.geometry.Point;
import dev.oarlock.vision.geometry.Polygon;
import dev.oarlock.vision.internal.Choices;
import dev.oarlock.vision.internal.Sizing;
import dev.oarlock.vision.shared.Description;
import dev.oarlock.vision.shared.Normalization;
import dev.oarlock.vision.shared.Picture;
import dev.oarlock.vision.shared.PictureModel;
import dev.oarlock.vision.shared.Resize;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** From a picture of a table to its tags and the corners of its cells, by a model like SLANet. */
public final class TableDecoder {
  /** The tags that begin a cell. */
  public static final Set<String> CELL_TAGS = Set.of("<td></td>", "<td>", "<td");

  private static final int USUAL_SIDE = 488;
  private static final int USUAL_SPAN = 20;

  /**
   * A table as the model spells it.
   *
   * @param cells one for each tag that begins a cell
   * @param finished whether the model came to the table's end within its steps
   */
  public record Decoded(List<String> tags, List<Polygon> cells, double score, boolean finished) {}

  private final PictureModel model;
  private final Sizing sizing;
  private final Normalization normalization;
  private final int side;

  /** Between the classes for the start and the end. */
  private final List<String> tags;

  /**
   * The first SLANet measures its cells by the picture, and its successors by the padded square.
   */
  private final boolean measuresByPicture;

  /** Without a description, it is taken for PaddleOCR 2's SLANet. */
  public TableDecoder(PictureModel model, Choices choices) {
    choices.allowOnly("table model");
    this.model = model;
    if (model.model().outputs().size() != 2) {
      throw model.refuse("is no table model, which gives the cells' corners and the tags' scores");
    }
    model.requireOutputRank(3, "table model");
    Description described = model.description();
    Description steps = described.steps();
    int longSide =
        steps.get("ResizeTableImage").get("max_len").whole(USUAL_SIDE, 1, Description.MAX_SIDE);
    Description padded = steps.get("PaddingTableImage").get("size");
    side = padded.isPresent() ? padded.sizes(2)[0] : longSide;
    if (side < longSide) {
      throw padded.refuse("must be at least max_len, which is " + longSide);
    }
    sizing = Sizing.scaling((_, longer) -> longSide / longer, 1, Resize::bilinear);
    normalization = Normalization.of(steps.get("NormalizeImage"), 3, described.asksForRgb());
    tags = tags(described);
    measuresByPicture = List.of("", "SLANet").contains(described.modelName());
  }

  public static boolean isOf(PictureModel model) {
    return model.description().get("PostProcess").get("name").text("").equals("TableLabelDecode");
  }

  private static List<String> tags(Description described) {
    Description listed = described.get("PostProcess").get("character_dict");
    List<String> tags = new ArrayList<>(listed.isPresent() ? listed.texts() : usualTags());
    if (described.steps().get("TableLabelEncode").get("merge_no_span_structure").truth(true)) {
      tags.remove("<td>");
      if (!tags.contains("<td></td>")) {
        tags.add("<td></td>");
      }
    }
    return List.copyOf(tags);
  }

  private static List<String> usualTags() {
    List<String> tags =
        new ArrayList<>(
            List.of("<thead> </thead> <tbody> </tbody> <tr> </tr> <td> <td > </td>".split(" ")));
    for (String span : List.of("colspan", "rowspan")) {
      IntStream.rangeClosed(2, USUAL_SPAN)
          .forEach(count -> tags.add(" " + span + "=\"" + count + "\""));
    }
    return tags;
  }

  public Decoded decode(Picture table) {
    Tensor batch = PictureModel.batch(1, 3, side, side);
    normalization.write(sizing.apply(table), batch, 0);
    List<Tensor> outputs = model.run(batch);
    Tensor corners = outputs.getFirst();
    int classes = tags.size() + 2;
    int steps = steps(corners, outputs.getLast(), classes);
    float[] scores = outputs.getLast().toFloatArray();
    List<String> found = new ArrayList<>();
    List<Polygon> cells = new ArrayList<>();
    double total = 0;
    boolean finished = false;
    for (int step = 0; step < steps && !finished; step++) {
      int best = 0;
      for (int other = 1; other < classes; other++) {
        best = scores[step * classes + other] > scores[step * classes + best] ? other : best;
      }
      finished = step > 0 && best == classes - 1;
      if (best > 0 && best < classes - 1) {
        found.add(tags.get(best - 1));
        total += scores[step * classes + best];
        if (CELL_TAGS.contains(found.getLast())) {
          cells.add(cell(corners, step, table));
        }
      }
    }
    return new Decoded(found, cells, total / Math.max(1, found.size()), finished);
  }

  private int steps(Tensor corners, Tensor scores, int classes) {
    int steps = scores.size() / classes;
    if (scores.type().rank() != 3
        || scores.type().dim(2) != classes
        || (corners.size() != 8 * steps && corners.size() != 4 * steps)) {
      throw model.refuse(
          "gives %s and %s, where a box and the %s scores of its character_dict are expected for each step"
              .formatted(corners, scores, classes));
    }
    return steps;
  }

  /** A model gives four corners, or two opposite ones. */
  private Polygon cell(Tensor corners, int step, Picture table) {
    int length = corners.shape()[corners.type().rank() - 1];
    int[] order =
        length == 4 ? new int[] {0, 1, 2, 1, 2, 3, 0, 3} : IntStream.range(0, 8).toArray();
    double square = side / ((double) side / Math.max(table.width(), table.height()));
    List<Point> points = new ArrayList<>();
    for (int at = 0; at < order.length; at += 2) {
      double x = corners.getDouble(step * length + order[at]);
      double y = corners.getDouble(step * length + order[at + 1]);
      points.add(
          new Point(
              (int) (x * (measuresByPicture ? table.width() : square)),
              (int) (y * (measuresByPicture ? table.height() : square))));
    }
    return new Polygon(points);
  }
}
