package dev.oarlock.ocr;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.oarlock.json.Json;
import dev.oarlock.ocr.internal.export.PageText;
import dev.oarlock.ocr.internal.output.BoxDrawing;
import dev.oarlock.ocr.internal.output.ResultJson;
import dev.oarlock.ocr.internal.page.PageLine;
import dev.oarlock.ocr.internal.page.PageReading;
import dev.oarlock.vision.files.Document;
import dev.oarlock.vision.geometry.Crop;
import dev.oarlock.vision.shared.PageLimits;
import dev.oarlock.vision.shared.Picture;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The text of one page, or why it has none. Immutable. Jackson writes and reads it with no module
 * or setting.
 */
public final class OcrPage {
  /** What Jackson sees, and what makes two pages equal. */
  private record Fields(
      @Nullable String inputPath,
      @Nullable Integer pageIndex,
      int width,
      int height,
      int angle,
      String text,
      List<TextLine> lines,
      List<Integer> readingOrder,
      List<String> warnings,
      @Nullable String failure) {}

  private final PageReading reading;
  private final @Nullable String inputPath;
  private final OptionalInt pageIndex;
  private final @Nullable String failure;
  private final boolean isPastLimit;

  OcrPage(PageReading reading, @Nullable String inputPath, OptionalInt pageIndex) {
    this(reading, inputPath, pageIndex, null, false);
  }

  private OcrPage(
      PageReading reading,
      @Nullable String inputPath,
      OptionalInt pageIndex,
      @Nullable String failure,
      boolean isPastLimit) {
    this.isPastLimit = isPastLimit;
    this.reading = reading;
    this.inputPath = inputPath;
    this.pageIndex = pageIndex;
    this.failure = failure;
  }

  /** A page with these lines, such as a test needs. */
  public static OcrPage of(int width, int height, List<TextLine> lines) {
    List<PageLine> placed = lines.stream().map(TextLine::toPageLine).toList();
    return new OcrPage(
        PageReading.of(width, height, -1, placed, List.of()), null, OptionalInt.empty());
  }

  /** A page that could not be read. It has no size and no lines. */
  public static OcrPage failed(String reason) {
    return failed(reason, false);
  }

  static OcrPage failed(String reason, boolean isPastLimit) {
    return new OcrPage(of(0, 0, List.of()).reading, null, OptionalInt.empty(), reason, isPastLimit);
  }

  /** The same, as a page of a PDF or TIFF, from 0. */
  public OcrPage withPageIndex(int index) {
    return at(inputPath, OptionalInt.of(index));
  }

  /** The same, with these {@link #warnings}. */
  public OcrPage withWarnings(List<String> warnings) {
    return new OcrPage(
        reading.withWarnings(List.copyOf(warnings)), inputPath, pageIndex, failure, isPastLimit);
  }

  OcrPage at(@Nullable String path, OptionalInt index) {
    return new OcrPage(reading, path, index, failure, isPastLimit);
  }

  /** In PaddleOCR's order: from the top, whatever the columns. A blank page has none. */
  public List<TextLine> lines() {
    return reading.kept().stream().map(TextLine::of).toList();
  }

  /** The indices of the {@link #lines}, in the order in which a person reads them. */
  public List<Integer> readingOrder() {
    return reading.readingOrder();
  }

  /** The lines in reading order, with a line feed between them. */
  public String text() {
    List<PageLine> lines = reading.kept();
    return readingOrder().stream()
        .map(at -> lines.get(at).text())
        .collect(Collectors.joining("\n"));
  }

  /** Why the page could not be read; empty if it was. */
  public Optional<String> failure() {
    return Optional.ofNullable(failure);
  }

  /**
   * Whether its {@link #failure} is a limit on time, size or memory, and not damage. JSON does not
   * keep this.
   */
  public boolean isPastLimit() {
    return isPastLimit;
  }

  /**
   * What the page or its file holds that is not in the text, such as damaged rows or a font that
   * cannot be read. There are none if the page was read whole.
   */
  public List<String> warnings() {
    return reading.warnings();
  }

  /** From 0, for a page of a PDF or TIFF. */
  public OptionalInt pageIndex() {
    return pageIndex;
  }

  /**
   * The degrees by which the page was turned anticlockwise. Sizes and boxes are of the turned page.
   */
  public int angle() {
    return Math.max(0, reading.angle());
  }

  /** The flattened page, which sizes and boxes then refer to; empty unless pages are unwarped. */
  public Optional<BufferedImage> unwarped() {
    return reading.unwarped().map(Picture::toImage);
  }

  /** In the pixels of the boxes: a picture's own, or a PDF's at {@code pdf_dpi}. */
  public int width() {
    return reading.width();
  }

  /** In the same pixels as the {@link #width}. */
  public int height() {
    return reading.height();
  }

  /** Draws the lines' boxes on a picture of the page, such as {@link OcrDocument#picture} gives. */
  public void drawOn(BufferedImage picture) {
    BoxDrawing.draw(reading, picture);
  }

  /** Cuts each of the {@link #lines} out of such a picture, level and upright. */
  public List<BufferedImage> cutFrom(BufferedImage picture) {
    Picture page = Document.picture(picture, PageLimits.DEFAULT);
    return reading.kept().stream()
        .map(line -> Crop.of(page, line.box()).turned(line.turned() ? 2 : 0).toImage())
        .toList();
  }

  /** PaddleOCR's result with Oarlock's further keys, as maps, lists, text and numbers. */
  public Map<String, Object> toMap() {
    Map<String, Object> fields = ResultJson.fields(reading, inputPath, pageIndex);
    failure().ifPresent(reason -> fields.put("error", reason));
    return fields;
  }

  /** {@link #toMap} as JSON, on one line. */
  public String toJson() {
    return Json.of(toMap());
  }

  PageReading reading() {
    return reading;
  }

  PageText asText() {
    return reading.asText(pageIndex.orElse(0));
  }

  @JsonValue
  private Fields fields() {
    return new Fields(
        inputPath,
        pageIndex.isPresent() ? pageIndex.getAsInt() : null,
        width(),
        height(),
        angle(),
        text(),
        lines(),
        readingOrder(),
        warnings(),
        failure);
  }

  @JsonCreator
  @SuppressWarnings("UnusedMethod") // Jackson calls it.
  private static OcrPage ofFields(Fields fields) {
    List<PageLine> lines = fields.lines.stream().map(TextLine::toPageLine).toList();
    return new OcrPage(
        PageReading.of(
            fields.width,
            fields.height,
            fields.angle == 0 ? -1 : fields.angle,
            lines,
            List.copyOf(fields.warnings)),
        fields.inputPath,
        fields.pageIndex == null ? OptionalInt.empty() : OptionalInt.of(fields.pageIndex),
        fields.failure,
        false);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof OcrPage page && fields().equals(page.fields());
  }

  @Override
  public int hashCode() {
    return fields().hashCode();
  }

  @Override
  public String toString() {
    return failure().map(reason -> "(not read: " + reason + ")").orElseGet(this::text);
  }
}
