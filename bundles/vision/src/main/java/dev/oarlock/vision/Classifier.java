package dev.oarlock.vision;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.BadModelException;
import dev.oarlock.core.Engine;
import dev.oarlock.core.OarlockException;
import dev.oarlock.vision.files.Document;
import dev.oarlock.vision.internal.Choices;
import dev.oarlock.vision.shared.Description;
import dev.oarlock.vision.shared.PageLimits;
import dev.oarlock.vision.shared.Picture;
import dev.oarlock.vision.shared.PictureModel;
import dev.oarlock.vision.shared.Preparation;
import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Classifies pictures as a model's {@code inference.yml} says. Safe for any number of threads. */
public final class Classifier implements AutoCloseable {
  private final PictureModel model;
  private final Preparation preparation;
  private final List<String> labels;
  private final int top;
  private final double threshold;
  private final PageLimits limits;

  private Classifier(
      PictureModel model,
      Preparation preparation,
      List<String> labels,
      int top,
      double threshold,
      PageLimits limits) {
    this.model = model;
    this.preparation = preparation;
    this.labels = labels;
    this.top = top;
    this.threshold = threshold;
    this.limits = limits;
  }

  /**
   * Loads a model from its folder or program file.
   *
   * @throws BadModelException if it is no classifier, or its description is broken
   */
  public static Classifier open(Engine engine, Path model) {
    return PictureModel.load(engine, model, graph -> graph).as(Classifier::describedBy);
  }

  static Classifier describedBy(PictureModel model) {
    if (model.output().shape().stream()
        .flatMap(shape -> shape.stream().skip(2))
        .anyMatch(size -> size != 1)) {
      model.requireOutputRank(2, "classifier, and no yml file makes it a detector or segmenter");
    }
    Description after = model.description().get("PostProcess");
    Description many = after.get("MultiLabelThreshOutput");
    Description step = many.isPresent() ? many : after.get("Topk");
    int top = many.isPresent() ? Integer.MAX_VALUE : (int) step.get("topk").number(5);
    double threshold =
        many.isPresent() ? many.get("threshold").number(0.5) : Double.NEGATIVE_INFINITY;
    return new Classifier(
            model,
            new Preparation(model),
            List.of(),
            1,
            threshold,
            PageLimits.DEFAULT.withTimeLimit(model.settings()))
        .withTop(top)
        .withLabels(step.get("label_list").texts());
  }

  Classifier chosen(Choices choices) {
    choices.allowOnly("classifier", "topk");
    return withTop(choices.get("topk").whole(top, 1, Integer.MAX_VALUE))
        .withLabels(choices.labels().orElse(labels));
  }

  /** The same model, giving that many classes. Closing either closes both. */
  public Classifier withTop(int count) {
    if (count < 1) {
      throw new BadInputException("topk is " + count + ", but must be at least 1");
    }
    return new Classifier(model, preparation, labels, count, threshold, limits);
  }

  /** The same model, with these names for its classes. */
  public Classifier withLabels(List<String> names) {
    model
        .output()
        .shape()
        .filter(shape -> shape.size() > 1 && shape.get(1) > 0)
        .ifPresent(shape -> requireFit(names, shape.get(1)));
    return new Classifier(model, preparation, List.copyOf(names), top, threshold, limits);
  }

  /** The same model, refusing pages of more pixels than that. */
  public Classifier withMaxPixels(int pixels) {
    PageLimits other =
        new PageLimits(
            Math.min(pixels, PageLimits.MOST_PIXELS), limits.pdfScale(), limits.timeLimit());
    return new Classifier(model, preparation, labels, top, threshold, other);
  }

  private void requireFit(List<String> names, long classes) {
    if (!names.isEmpty() && names.size() != classes) {
      throw model.refuse("has " + classes + " classes, but there are " + names.size() + " labels");
    }
  }

  /** One result for each page. */
  public List<Classification> classify(Path file) {
    try (Document document = Document.open(file, limits)) {
      return classify(document, file.toString());
    } catch (OarlockException e) {
      throw e.at(file.toString());
    }
  }

  /** One result for each page of a file's content. */
  public List<Classification> classify(byte[] content) {
    return classify(content, null);
  }

  /** As {@link #classify(byte[])}, with a name for the results' {@code input_path}. */
  public List<Classification> classify(byte[] content, @Nullable String name) {
    try (Document document = Document.open(content, limits)) {
      return classify(document, name);
    }
  }

  /** Of a picture that is already decoded. */
  public Classification classify(BufferedImage image) {
    return classify(Document.picture(image, limits), null, OptionalInt.empty());
  }

  private List<Classification> classify(Document document, @Nullable String name) {
    return IntStream.range(0, document.pageCount())
        .mapToObj(page -> classify(document.page(page), name, document.pageIndex(page)))
        .toList();
  }

  Classification classify(Picture picture, @Nullable String name, OptionalInt page) {
    float[] scores = preparation.scores(picture);
    requireFit(labels, scores.length);
    List<Integer> best =
        IntStream.range(0, scores.length)
            .boxed()
            .filter(id -> scores[id] > threshold)
            .sorted((left, right) -> Float.compare(scores[right], scores[left]))
            .limit(top)
            .toList();
    return new Classification(
        name,
        page,
        best,
        best.stream().map(id -> Math.rint(scores[id] * 1e5) / 1e5).toList(),
        best.stream().map(id -> labels.isEmpty() ? id.toString() : labels.get(id)).toList());
  }

  @Override
  public void close() {
    model.close();
  }
}
