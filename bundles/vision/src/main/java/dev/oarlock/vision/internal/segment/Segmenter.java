package dev.oarlock.vision.internal.segment;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.vision.internal.Choices;
import dev.oarlock.vision.internal.Labels;
import dev.oarlock.vision.internal.Padding;
import dev.oarlock.vision.internal.Sizing;
import dev.oarlock.vision.shared.Description;
import dev.oarlock.vision.shared.Normalization;
import dev.oarlock.vision.shared.Picture;
import dev.oarlock.vision.shared.PictureModel;
import dev.oarlock.vision.shared.Resampling;
import dev.oarlock.vision.shared.Resize;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Semantic segmentation, as the steps under {@code Deploy.transforms} say. */
public final class Segmenter {
  private static final List<Double> HALF = List.of(0.5);

  private final PictureModel model;
  private final Labels labels;
  private final List<Sizing> sizings = new ArrayList<>();
  private final Normalization normalization;
  private Padding padding = Padding.NONE;

  public Segmenter(PictureModel model, Choices choices) {
    choices.allowOnly("segmenter", "target_size");
    this.model = model;
    labels = new Labels(model.path(), choices.labels().orElse(List.of()));
    if (model.output().shape().map(List::size).orElse(3) != 4) {
      model.requireOutputRank(3, "segmenter");
    }
    Map<String, Description> steps = model.description().get("Deploy").get("transforms").byType();
    Description levels = steps.get("Normalize");
    normalization =
        levels == null
            ? Normalization.scaled(1, true)
            : Normalization.of(levels, 1 / 255.0, HALF, HALF, 3, true);
    Description size = choices.get("target_size");
    if (size.isPresent()) {
      steps.keySet().retainAll(Set.of("Normalize"));
      sizings.add(resizing(size, steps.getOrDefault("Resize", size)));
    }
    boolean normalized = false;
    for (Map.Entry<String, Description> entry : steps.entrySet()) {
      Description step = entry.getValue();
      switch (entry.getKey()) {
        case "Normalize" -> normalized = true;
        case "Padding" -> {
          int[] sides = step.get("target_size").sizes(2);
          padding =
              new Padding(
                  sides[0], sides[1], step.get("im_padding_value").numbers(3, List.of(127.5)));
          padding = normalized ? padding : padding.normalized(normalization);
        }
        default -> sizings.add(sizing(entry.getKey(), step));
      }
    }
    int width = model.declared(3, 0);
    int height = model.declared(2, 0);
    if (sizings.isEmpty() && padding.width() == 0 && Math.min(width, height) > 0) {

      sizings.add(Sizing.stretching(width, height, Resize::bilinear));
    }
  }

  private Sizing sizing(String type, Description step) {
    return switch (type) {
      case "Resize" -> resizing(step.get("target_size"), step);
      case "ResizeByLong" -> {
        int side = step.get("long_size").sizes(1)[0];
        yield Sizing.scaling((_, longer) -> side / longer, 1, Resize::bilinear);
      }
      case "ResizeByShort" -> {
        int side = step.get("short_size").sizes(1)[0];
        double most = step.get("max_size").number(Double.MAX_VALUE);
        yield Sizing.scaling(
            (shorter, longer) -> Math.min(side / shorter, most / longer), 1, Resize::bilinear);
      }
      case "LimitLong" -> {
        double least = step.get("min_long").number(0);
        double most = step.get("max_long").number(Double.MAX_VALUE);
        yield Sizing.scaling(
            (_, longer) -> Math.min(Math.max(longer, least), most) / longer, 1, Resize::bilinear);
      }
      default -> throw step.refuse("is a step that Oarlock does not have for segmenters");
    };
  }

  /** The same step has other defaults in PaddleX than in PaddleSeg. */
  private Sizing resizing(Description size, Description step) {
    if (size.numbers(2, List.of(-1.0)).contains(-1.0)) {
      return picture -> picture;
    }
    boolean paddleX = model.description().isPaddleXs();
    int[] sides = size.sizes(2);
    int multiple = step.get("size_divisor").whole(paddleX ? 32 : 1, 1, Description.MAX_SIDE);
    Resampling method = Resampling.named(step.get("interp"), step.get("interp").text("LINEAR"));
    return step.get("keep_ratio").truth(paddleX)
        ? Sizing.fitting(sides, multiple, method)
        : Sizing.stretching(
            (int) Sizing.roundedUp(sides[0], multiple),
            (int) Sizing.roundedUp(sides[1], multiple),
            method);
  }

  public Labels labels() {
    return labels;
  }

  /** The class of each pixel, row by row. */
  public char[] segment(Picture original) {
    Picture picture = original;
    for (Sizing sizing : sizings) {
      picture = sizing.apply(picture);
    }
    Tensor input = padding.input(picture, normalization, 1);
    Tensor output = model.run(input).getFirst();
    char[] classes = classes(output);
    int stride = output.type().dim(-1);
    int[] columns =
        Resampling.nearest(
            unpadded(stride, picture.width(), input.type().dim(3)), original.width());
    int[] rows =
        Resampling.nearest(
            unpadded(output.type().dim(-2), picture.height(), input.type().dim(2)),
            original.height());
    char[] pixels = new char[columns.length * rows.length];
    for (int at = 0; at < pixels.length; at++) {
      pixels[at] = classes[rows[at / columns.length] * stride + columns[at % columns.length]];
    }
    return pixels;
  }

  private static int unpadded(int output, int picture, int input) {
    return (int) Math.ceilDiv((long) output * picture, input);
  }

  /** A model gives the classes, or a score for each, or the chance of its only one. */
  private char[] classes(Tensor output) {
    TensorType type = output.type();
    if (type.rank() < 3
        || type.size() == 0
        || type.dim(0) != 1
        || type.size(0, type.rank() - 2) > Character.MAX_VALUE) {
      throw model.refuse("gives " + type + ", which is no map of classes");
    }
    char[] classes = new char[type.dim(-2) * type.dim(-1)];
    boolean scored = type.size() > classes.length;
    boolean chances = type.rank() == 4 && type.dataType().isFloating();
    for (int pixel = 0; pixel < classes.length; pixel++) {
      long best =
          scored
              ? winner(output, pixel, classes.length)
              : chances ? (output.getDouble(pixel) > 0.5 ? 1 : 0) : output.getLong(pixel);
      if (best < 0 || best > Character.MAX_VALUE) {
        throw model.refuse("gives the class " + best);
      }
      classes[pixel] = (char) best;
    }
    return classes;
  }

  private static int winner(Tensor scores, int pixel, int plane) {
    int best = 0;
    for (int other = 1; other < scores.size() / plane; other++) {
      if (scores.getDouble(other * plane + pixel) > scores.getDouble(best * plane + pixel)) {
        best = other;
      }
    }
    return best;
  }
}
