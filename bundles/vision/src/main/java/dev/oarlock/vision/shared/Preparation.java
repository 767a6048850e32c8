package dev.oarlock.vision.shared;

import dev.oarlock.core.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The steps between a picture and a classifier's input, as its {@code inference.yml} lists them.
 */
public final class Preparation {
  private final List<UnaryOperator<Picture>> steps = new ArrayList<>();
  private final Normalization normalization;
  private final PictureModel model;

  public Preparation(PictureModel model) {
    this.model = model;
    Description listed = model.description().steps();
    int planes = model.declared(1, 3);
    if (planes != 1 && planes != 3) {
      throw model.refuse("takes " + planes + " channels, but pictures have 1 or 3");
    }
    if (planes == 1) {
      steps.add(Picture::grey);
    }
    if (!listed.isPresent()) {
      int side = model.declared(2, 224);
      steps.add(shortSideTo((int) Math.rint(side / 0.875), Resize::bilinear));
      steps.add(centre(model.declared(3, side), side));
    }
    listed.entries().forEach(this::add);
    if (planes == 1 && !listed.get("NormalizeImage").isPresent()) {
      throw listed.refuse("must have a NormalizeImage step for a model of one channel");
    }
    Description decoding = listed.get("DecodeImage");
    boolean rgb = decoding.get("to_rgb").truth(!decoding.get("img_mode").text("").equals("BGR"));
    normalization = Normalization.of(listed.get("NormalizeImage"), planes, rgb);
  }

  private void add(String name, Description step) {
    switch (name) {
      case "ResizeImage" -> {
        Resampling method = Resampling.of(step);
        if (step.get("resize_short").isPresent()) {
          steps.add(shortSideTo(step.get("resize_short").sizes(1)[0], method));
        } else {
          int[] size = step.get("size").sizes(2);
          steps.add(picture -> method.resize(picture, size[0], size[1]));
        }
      }
      case "CropImage" -> {
        int[] size = step.get("size").sizes(2);
        steps.add(centre(size[0], size[1]));
      }
      case "DecodeImage", "NormalizeImage", "ToCHWImage" -> {}
      default -> throw step.refuse("is a step that Oarlock does not have for classifiers");
    }
  }

  private static UnaryOperator<Picture> shortSideTo(int side, Resampling method) {
    return whole -> {
      // A crop follows, and the whole of a thin strip would be enlarged to gigabytes.
      int longest = 32 * Math.min(whole.width(), whole.height());
      Picture picture =
          Math.max(whole.width(), whole.height()) <= longest
              ? whole
              : centre(Math.min(whole.width(), longest), Math.min(whole.height(), longest))
                  .apply(whole);
      double scale = (double) side / Math.min(picture.width(), picture.height());
      return method.resize(
          picture,
          (int) Math.rint(picture.width() * scale),
          (int) Math.rint(picture.height() * scale));
    };
  }

  private static UnaryOperator<Picture> centre(int width, int height) {
    return picture ->
        picture.cut((picture.width() - width) / 2, (picture.height() - height) / 2, width, height);
  }

  /** The score of each class. */
  public float[] scores(Picture picture) {
    return model.run(input(picture)).getFirst().toFloatArray();
  }

  /** The model's input, as a batch of one. */
  public Tensor input(Picture picture) {
    Picture prepared = picture;
    for (UnaryOperator<Picture> step : steps) {
      prepared = step.apply(prepared);
    }
    Tensor batch =
        PictureModel.batch(1, normalization.planes(), prepared.height(), prepared.width());
    normalization.write(prepared, batch, 0);
    return batch;
  }
}
