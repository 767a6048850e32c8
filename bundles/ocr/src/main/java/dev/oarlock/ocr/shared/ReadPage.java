package dev.oarlock.ocr.shared;

import dev.oarlock.ocr.OcrDocument;
import dev.oarlock.ocr.OcrPage;
import dev.oarlock.ocr.internal.export.TextRun;
import dev.oarlock.ocr.internal.flow.Sighting;
import dev.oarlock.ocr.internal.page.PageLine;
import dev.oarlock.vision.content.Drawing;
import dev.oarlock.vision.content.EmbeddedLine;
import dev.oarlock.vision.content.EmbeddedLine.Word;
import dev.oarlock.vision.content.Lettering;
import dev.oarlock.vision.content.Patch;
import dev.oarlock.vision.content.Tag;
import dev.oarlock.vision.geometry.Quad;
import dev.oarlock.vision.shared.Picture;
import dev.oarlock.vision.shared.Resize;
import java.awt.geom.AffineTransform;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** All that reading a page has brought to light, in the frame of its results. */
public final class ReadPage {
  private final Sighting seen;

  private ReadPage(Sighting seen) {
    this.seen = seen;
  }

  /**
   * As {@link OcrDocument#read}, and shows the page to further work. That runs within the page's
   * turn, so it may hold pixels; if it refuses the page, the result has the failure.
   */
  public static OcrPage read(OcrDocument document, int index, Consumer<ReadPage> work) {
    return ScopedValue.where(Sighting.ONLOOKER, seen -> work.accept(new ReadPage(seen)))
        .call(() -> document.read(index));
  }

  /** In pixels. */
  public int width() {
    return seen.reading().width();
  }

  /** In pixels. */
  public int height() {
    return seen.reading().height();
  }

  /** For the work on the page; zero for none. */
  public Duration timeLimit() {
    return seen.document().timeLimit();
  }

  /** A PDF's own lines. */
  public List<EmbeddedLine> ownLines() {
    AffineTransform turning = seen.turning();
    UnaryOperator<List<Point2D>> turn =
        corners -> corners.stream().map(at -> turning.transform(at, null)).toList();
    List<EmbeddedLine> lines = new ArrayList<>();
    for (EmbeddedLine line : seen.content().lines()) {
      List<Word> words = new ArrayList<>();
      for (Word word : line.words()) {
        words.add(new Word(word.text(), turn.apply(word.corners()), word.lettering()));
      }
      lines.add(new EmbeddedLine(line.text(), turn.apply(line.corners()), words));
    }
    return lines;
  }

  /** The other lines, in the same form. */
  public List<EmbeddedLine> recognizedLines() {
    return seen.reading().kept().stream()
        .map(PageLine::run)
        .filter(TextRun::recognized)
        .map(run -> new EmbeddedLine(run.text(), corners(run.quad()), words(run)))
        .toList();
  }

  private static List<Word> words(TextRun run) {
    return run.words().stream()
        .map(word -> new Word(word.text(), corners(word.quad()), Lettering.PLAIN))
        .toList();
  }

  private static List<Point2D> corners(Quad quad) {
    return quad.corners().stream().<Point2D>map(at -> new Point2D.Float(at.x(), at.y())).toList();
  }

  /** What a PDF says that it draws. */
  public Drawing drawing() {
    return seen.reading().unwarped().isPresent()
        ? Drawing.NONE
        : seen.content().drawing().moved(seen.turning());
  }

  /** What a PDF says that its text is for, by {@link Lettering#mark}. */
  public Map<Integer, Tag> tags() {
    return seen.document().tags(seen.index());
  }

  /** The pixels that were recognised, upright. */
  public Optional<Patch> pixels() {
    return seen.content()
        .pixels()
        .map(
            patch ->
                new Patch(
                    seen.reading().upright(patch.picture()),
                    seen.reading().unwarped().isPresent()
                        ? new Rectangle2D.Double(0, 0, width(), height())
                        : seen.turning().createTransformedShape(patch.area()).getBounds2D(),
                    patch.surplus()));
  }

  /** The whole page, of this width and height. A PDF's with text of its own is drawn for it. */
  public Picture picture() {
    Optional<Picture> whole =
        pixels()
            .filter(patch -> seen.content().lines().isEmpty() && isWhole(patch.area()))
            .map(Patch::picture);
    Picture page =
        whole.orElseGet(
            () -> seen.reading().upright(seen.document().decode(seen.index()).picture()));
    return page.width() == width() && page.height() == height()
        ? page
        : Resize.bilinear(page, width(), height());
  }

  private boolean isWhole(Rectangle2D area) {
    return area.getWidth() > width() - 2 && area.getHeight() > height() - 2;
  }
}
