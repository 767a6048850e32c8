package dev.oarlock.ocr.internal;

import java.util.Collection;
import dev.oarlock.vision.shared.PictureModel;

import java.util.ArrayList;
import java.util.BitSet;
import dev.oarlock.ocr.internal.geometry.Crop;
import dev.oarlock.ocr.internal.detect.Detector;
import dev.oarlock.core.Engine;
import dev.oarlock.hub.Hub;
import dev.oarlock.core.LimitExceededException;
import java.util.List;
import dev.oarlock.ocr.internal.models.ModelChoice;
import dev.oarlock.ocr.internal.models.ModelSet;
import dev.oarlock.ocr.OcrOptions;
import java.util.Optional;
import dev.oarlock.vision.shared.PageLimits;
import dev.oarlock.vision.shared.Picture;
import dev.oarlock.ocr.internal.geometry.Point;
import dev.oarlock.ocr.internal.recognize.Reading;
import dev.oarlock.ocr.internal.recognize.Recognizer;
import dev.oarlock.ocr.internal.recognize.RightToLeft;

/** From a page's pixels to its lines of text. It keeps nothing from one page to the next. */
public final class Pipeline implements AutoCloseable {
  private final OcrOptions options;
  private final ModelSet models;
  private final Optional<Orientation> pageOrientation;
  private final Detector detector;
  private final Optional<Orientation> lineOrientation;
  private final Recognizer recognizer;

  public Pipeline(Engine engine, Hub hub, OcrOptions options) {
    this.options = options;
    ModelChoice choice = ModelChoice.of(options);
    models = new ModelSet(engine, hub, choice);
    try {
      detector = new Detector(models.get(choice.detector()), options);
      recognizer = new Recognizer(models.get(choice.recognizer()), options);
      lineOrientation = choice.lines().map(name -> Orientation.ofLines(models.get(name), options));
      pageOrientation = choice.pages().map(name -> Orientation.ofPages(models.get(name)));
    } catch (RuntimeException e) {
      models.close();
      throw e;
    }
  }

  public Collection<PictureModel> models() { return models.all(); }

public PageLimits limits() {
    return new PageLimits(Option.MAX_PIXELS.whole(options), Option.PDF_DPI.number(options) / 72);
  }

  public PageReading read(Picture page) {
    try {
      Optional<Integer> quarters = pageOrientation.map(model -> model.quarters(List.of(page)).getFirst());
      Picture upright = Orientation.turn(page, quarters.orElse(0));
      int angle = quarters.map(count -> 90 * count).orElse(-1);
      return new PageReading(upright.width(), upright.height(), angle, lineOrientation.isPresent(), lines(upright), options);
    } catch (OutOfMemoryError e) {
      throw new LimitExceededException(
          "there is no memory for a page of " + page.width() + "x" + page.height() + " pixels; raise -Xmx, or lower text_det_max_side_limit",
          e);
    }
  }

  private List<PageReading.Line> lines(Picture page) {
    List<List<Point>> boxes = detector.detect(page);
    List<Picture> crops = new ArrayList<>();
    boxes.forEach(box -> crops.add(Crop.of(page, box)));
    BitSet turned = new BitSet();
    lineOrientation.ifPresent(model -> turnUpright(model, crops, turned));
    List<PageReading.Line> lines = new ArrayList<>();
    for (Reading reading : recognizer.read(crops)) {
      String text = recognizer.readsArabic() ? RightToLeft.reorder(reading.text()) : reading.text();
      lines.add(new PageReading.Line(boxes.get(lines.size()), turned.get(lines.size()), text, reading));
    }
    return lines;
  }

  private void turnUpright(Orientation model, List<Picture> crops, BitSet turned) {
    int batchSize = Option.CLS_BATCH_SIZE.whole(options);
    for (int line = 0; line < crops.size(); ) {
      for (int quarters : model.quarters(crops.subList(line, Math.min(crops.size(), line + batchSize)))) {
        turned.set(line, quarters != 0);
        crops.set(line, Orientation.turn(crops.get(line), quarters));
        line++;
      }
    }
  }

  @Override
  public void close() {
    models.close();
  }
}
