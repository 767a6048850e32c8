package dev.oarlock.vision.internal.detect;

import dev.oarlock.core.Tensor;
import dev.oarlock.vision.internal.Choices;
import dev.oarlock.vision.internal.Labels;
import dev.oarlock.vision.shared.Description;
import dev.oarlock.vision.shared.Picture;
import dev.oarlock.vision.shared.PictureModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Object detection and layout analysis, as PaddleX does them. */
public final class Detector {
  private static final List<Integer> ROW_LENGTHS = List.of(6, 7, 8, 10);
  private static final List<String> OPTIONS =
      List.of(
          "threshold", "img_size", "layout_nms", "layout_unclip_ratio", "layout_merge_bboxes_mode");

  private final PictureModel model;
  private final Feeding feeding;
  private final @Nullable PicoDetHead head;
  private final Labels labels;
  private final PerClass<Double> threshold;
  private final Layout layout;
  private final @Nullable OrderedLayout ordered;

  public Detector(PictureModel model, Choices choices) {
    boolean orders = OrderedLayout.isOf(model);
    choices.allowOnly(
        "detector",
        Stream.concat(OPTIONS.stream(), orders ? OrderedLayout.OPTIONS.stream() : Stream.empty())
            .toArray(String[]::new));
    Description described = model.description();
    this.model = model;
    feeding = new Feeding(model, choices.get("img_size"));
    head = PicoDetHead.isOf(model) ? new PicoDetHead(model) : null;
    if (head == null) {
      model.requireOutputRank(2, "detector that ends in boxes");
    }
    labels = new Labels(model.path(), choices.labels().orElse(described.get("label_list").texts()));
    threshold =
        PerClass.of(
            choices.get("threshold", described.get("draw_threshold")), 0.5, Detector::share);
    layout = new Layout(name -> choices.get(name, described.get(name)), labels.names(), orders);
    ordered = orders ? new OrderedLayout(model, choices, layout, labels) : null;
  }

  private static double share(Description setting) {
    double share = setting.number(0.5);
    if (share < 0 || share > 1) {
      throw setting.refuse("must be a number from 0 to 1");
    }
    return share;
  }

  /** Whether its results come in reading order. */
  public boolean ordersBoxes() {
    return ordered != null;
  }

  public List<Found> detect(Picture picture) {
    Feeding.Fed fed = feeding.feed(picture);
    List<Tensor> outputs = model.model().run(fed.inputs());
    List<Candidate> found =
        new ArrayList<>(head == null ? rows(outputs) : head.boxes(outputs, fed));
    found.removeIf(box -> !passes(box));
    if (!threshold.own().isEmpty()) {
      found.sort(Comparator.comparingInt(Candidate::classId));
    }
    if (found.stream().noneMatch(Candidate::isRotated)) {
      if (ordered != null) {
        return ordered.regions(found, outputs, fed, picture);
      }
      found =
          layout.thinned(found, picture.width(), picture.height()).stream()
              .map(layout::grown)
              .toList();
    }
    return found.stream()
        .map(box -> box.within(picture.width(), picture.height()))
        .filter(box -> !box.isEmpty())
        .map(
            box ->
                new Found(
                    box.classId(), labels.of(box.classId()), box.score(), box.coordinates(), null))
        .toList();
  }

  private boolean passes(Candidate box) {
    boolean numbers = Float.isFinite(box.score());
    for (float value : box.values()) {
      numbers &= Float.isFinite(value);
    }
    return numbers && box.classId() >= 0 && box.score() > threshold.of(box).floatValue();
  }

  /** The second output, if there is one, says how many of the rows are boxes. */
  private List<Candidate> rows(List<Tensor> outputs) {
    Tensor table = outputs.getFirst();
    // Old programs answer a lone -1 when they find nothing.
    if (table.size() <= 1) {
      return List.of();
    }
    if (table.type().rank() != 2 || !ROW_LENGTHS.contains(table.type().dim(1))) {
      throw model.refuse(
          "gives " + table + ", where rows of a class, a score and a box are expected");
    }
    int length = table.type().dim(1);
    int count = table.type().dim(0);
    if (outputs.size() > 1 && outputs.get(1).size() == 1) {
      count = Math.clamp(outputs.get(1).getLong(0), 0, count);
    }
    float[] values = table.toFloatArray();
    List<Candidate> rows = new ArrayList<>();
    for (int row = 0, at = 0; row < count; row++, at += length) {
      float[] box = Arrays.copyOfRange(values, at + 2, at + length);
      rows.add(new Candidate(row, (int) values[at], values[at + 1], box));
    }
    return rows;
  }
}
