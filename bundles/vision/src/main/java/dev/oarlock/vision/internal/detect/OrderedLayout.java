package dev.oarlock.vision.internal.detect;

import dev.oarlock.core.Tensor;
import dev.oarlock.vision.geometry.Point;
import dev.oarlock.vision.geometry.Polygon;
import dev.oarlock.vision.internal.Choices;
import dev.oarlock.vision.internal.Labels;
import dev.oarlock.vision.shared.Description;
import dev.oarlock.vision.shared.Picture;
import dev.oarlock.vision.shared.PictureModel;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * PaddleX's steps for PP-DocLayoutV2 and V3, whose rows carry the reading order and which may give
 * a mask for each.
 */
final class OrderedLayout {
  static final List<String> OPTIONS =
      List.of("layout_shape_mode", "filter_overlap_boxes", "skip_order_labels");

  private static final List<String> OUTSIDE_THE_FLOW =
      List.of(
          "aside_text",
          "chart",
          "figure_title",
          "footer",
          "footer_image",
          "footnote",
          "header",
          "header_image",
          "image",
          "table",
          "vision_footnote");
  private static final Set<String> PICTURES = Set.of("image", "seal", "chart");
  private static final String INLINE_FORMULA = "inline_formula";
  private static final int LEAST_SIDE = 6;
  private static final double COVERED = 0.7;

  /** Its outline is empty without masks. */
  private record Placed(Candidate box, String label, List<Point> outline) {}

  private final PictureModel model;
  private final Layout layout;
  private final Labels labels;
  private final Outlines.Mode shape;
  private final boolean dropsOverlaps;
  private final List<String> unordered;

  OrderedLayout(PictureModel model, Choices choices, Layout layout, Labels labels) {
    this.model = model;
    this.layout = layout;
    this.labels = labels;
    shape = Outlines.Mode.of(choices.get("layout_shape_mode"));
    dropsOverlaps = choices.get("filter_overlap_boxes").truth(true);
    Description skipped = choices.get("skip_order_labels");
    unordered = skipped.isPresent() ? skipped.texts() : OUTSIDE_THE_FLOW;
  }

  static boolean isOf(PictureModel model) {
    return model.description().modelName().startsWith("PP-DocLayoutV");
  }

  List<Found> regions(List<Candidate> found, List<Tensor> outputs, Feeding.Fed fed, Picture page) {
    List<Candidate> boxes =
        layout.thinned(
            found.stream().map(box -> box.rounded(Math::rint)).toList(),
            page.width(),
            page.height());
    List<List<Point>> outlines =
        outputs.size() == 3 && shape != Outlines.Mode.RECT && !boxes.isEmpty()
            ? new Outlines(masks(outputs), fed, shape).of(boxes)
            : Collections.nCopies(boxes.size(), List.of());
    List<Placed> placed = new ArrayList<>();
    for (int at = 0; at < boxes.size(); at++) {
      Candidate box =
          layout.grown(boxes.get(at)).within(page.width(), page.height()).rounded(Math::floor);
      if (!box.isEmpty()) {
        placed.add(new Placed(box, labels.of(box.classId()), outlines.get(at)));
      }
    }
    return numbered(dropsOverlaps ? withoutOverlaps(placed) : placed);
  }

  private Tensor masks(List<Tensor> outputs) {
    Tensor masks = outputs.getLast();
    if (masks.type().rank() != 3 || masks.type().dim(0) != outputs.getFirst().type().dim(0)) {
      throw model.refuse("gives " + masks + ", where a mask for each of its rows is expected");
    }
    return masks;
  }

  private List<Found> numbered(List<Placed> regions) {
    List<Found> found = new ArrayList<>();
    int count = 0;
    for (Placed region : regions) {
      Integer order = unordered.contains(region.label) ? null : ++count;
      found.add(
          new Found(
              region.box.classId(),
              region.label,
              region.box.score(),
              region.box.coordinates(),
              new Found.Place(order, region.outline)));
    }
    return found;
  }

  /** A list of references goes as well, since each of its entries is a region. */
  private static List<Placed> withoutOverlaps(List<Placed> all) {
    List<Placed> regions = all.stream().filter(one -> !one.label.equals("reference")).toList();
    BitSet dropped = new BitSet();
    for (int at = 0; at < regions.size(); at++) {
      Placed one = regions.get(at);
      float[] sides = one.box.values();
      if (Math.min(sides[2] - sides[0], sides[3] - sides[1]) < LEAST_SIDE) {
        dropped.set(at);
      }
      for (int later = dropped.nextClearBit(at + 1);
          later < regions.size() && !dropped.get(at);
          later = dropped.nextClearBit(later + 1)) {
        Placed other = regions.get(later);
        double share =
            (double) one.box.shared(other.box, 0) / Math.min(one.box.area(0), other.box.area(0));
        if (share > 0.5 && List.of(one.label, other.label).contains(INLINE_FORMULA)) {
          dropped.set(at, one.label.equals(INLINE_FORMULA));
          dropped.set(later, other.label.equals(INLINE_FORMULA));
        } else if (share > COVERED && outlinesOverlap(one, other) && !mayNest(one, other)) {
          dropped.set(one.box.area(0) >= other.box.area(0) ? later : at);
        }
      }
    }
    return IntStream.range(0, regions.size())
        .filter(at -> !dropped.get(at))
        .mapToObj(regions::get)
        .toList();
  }

  private static boolean outlinesOverlap(Placed one, Placed other) {
    return one.outline.isEmpty()
        || new Polygon(one.outline).shareOfSmaller(new Polygon(other.outline)) >= COVERED;
  }

  /** A picture may hold, or lie in, a region of any other kind. */
  private static boolean mayNest(Placed one, Placed other) {
    return !one.label.equals(other.label)
        && (PICTURES.contains(one.label) || PICTURES.contains(other.label));
  }
}
