package dev.oarlock.vision.structure;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.BadModelException;
import dev.oarlock.core.Engine;
import dev.oarlock.vision.internal.Choices;
import dev.oarlock.vision.internal.detect.Detector;
import dev.oarlock.vision.shared.Description;
import dev.oarlock.vision.shared.Picture;
import dev.oarlock.vision.shared.PictureModel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Finds a page's regions, as PP-StructureV3 does. Safe for any number of threads. */
public final class LayoutModel implements AutoCloseable {
  /** The official model for those who name none. */
  public static final String DEFAULT = "PP-DocLayout-M";

  /** PP-StructureV3 has thresholds and a way of merging that were tuned for this model. */
  private static final String TUNED = "PP-DocLayout_plus-L";

  private static final Map<String, Double> TUNED_THRESHOLDS =
      Map.of("paragraph_title", 0.3, "formula", 0.3, "text", 0.4, "seal", 0.45);
  private static final Map<String, String> TUNED_MERGING =
      Map.of("paragraph_title", "large", "formula", "large", "image", "large", "chart", "large");

  private final PictureModel model;
  private final Choices choices;
  private final Detector detector;

  private LayoutModel(PictureModel model, Choices choices) {
    this.model = model;
    this.choices = choices;
    detector = new Detector(model, choices);
  }

  /**
   * Loads it from its folder or program file.
   *
   * @throws BadModelException if it is no detector with labels
   */
  public static LayoutModel open(Engine engine, Path path) {
    return PictureModel.load(engine, path, graph -> graph)
        .as(model -> new LayoutModel(model, usualChoices(model)));
  }

  private static Choices usualChoices(PictureModel model) {
    Description described = model.description();
    List<String> labels = described.get("label_list").texts();
    if (labels.isEmpty() || !described.get("Preprocess").isPresent()) {
      throw model.refuse("is no layout model, whose yml file has Preprocess and label_list");
    }
    Choices usual = Choices.NONE.with("layout_nms", "true");
    return described.modelName().equals(TUNED)
        ? usual
            .with("threshold", byClass(TUNED_THRESHOLDS, labels))
            .with("layout_merge_bboxes_mode", byClass(TUNED_MERGING, labels))
        : usual;
  }

  private static String byClass(Map<String, ?> byLabel, List<String> labels) {
    return byLabel.entrySet().stream()
        .filter(entry -> labels.contains(entry.getKey()))
        .map(entry -> labels.indexOf(entry.getKey()) + ": " + entry.getValue())
        .collect(Collectors.joining(", ", "{", "}"));
  }

  /**
   * The same model with one of a detector's options, such as {@code threshold}, as it would stand
   * in YAML. Closing either closes both.
   *
   * @throws BadInputException if there is no such option, or it does not take the value
   */
  public LayoutModel with(String name, Object value) {
    try {
      return new LayoutModel(model, choices.with(name, value.toString()));
    } catch (BadModelException e) {
      throw new BadInputException(String.valueOf(e.getMessage()), e);
    }
  }

  /** Whether the regions come in reading order. */
  public boolean ordersRegions() {
    return detector.ordersBoxes();
  }

  /** They may overlap, and need not hold all of the page's text. */
  public List<Region> regions(Picture page) {
    return detector.detect(page).stream().map(Region::new).toList();
  }

  @Override
  public void close() {
    model.close();
  }
}
