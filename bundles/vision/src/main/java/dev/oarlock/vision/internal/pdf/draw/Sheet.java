package dev.oarlock.vision.internal.pdf.draw;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.AffineTransform;
import java.awt.geom.NoninvertibleTransformException;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.rendering.PDFRenderer;
import org.apache.pdfbox.rendering.PageDrawer;
import org.apache.pdfbox.rendering.PageDrawerParameters;

/**
 * A page as a viewer shows it: cropped and turned. Places on it are in points from its top left.
 */
public record Sheet(PDDocument document, int index, PDPage page) {
  /** Makes what goes through the page's content. */
  @FunctionalInterface
  public interface Drawers {
    PageDrawer create(PageDrawerParameters parameters) throws IOException;
  }

  public Sheet(PDDocument document, int index) {
    this(document, index, document.getPage(index));
  }

  public Rectangle2D bounds() {
    PDRectangle box = page.getCropBox();
    return page.getRotation() % 180 == 0
        ? new Rectangle2D.Float(0, 0, box.getWidth(), box.getHeight())
        : new Rectangle2D.Float(0, 0, box.getHeight(), box.getWidth());
  }

  /** From the PDF's default user space to the sheet. */
  public AffineTransform fromUserSpace() {
    PDRectangle box = page.getCropBox();
    AffineTransform transform =
        AffineTransform.getTranslateInstance(bounds().getCenterX(), bounds().getCenterY());
    transform.quadrantRotate(page.getRotation() / 90);
    transform.scale(1, -1);
    transform.translate(
        -box.getLowerLeftX() - box.getWidth() / 2.0, -box.getLowerLeftY() - box.getHeight() / 2.0);
    return transform;
  }

  /** How many pixels a length in points takes. In single precision, as PDFBox draws. */
  public static long pixels(double points, double scale) {
    return (long) Math.ceil((float) points * (float) scale);
  }

  /** Goes through the content with a drawer that needs no pixels. */
  public void visit(Drawers drawers) throws IOException {
    // At a scale of 1 or less, PDFBox widens thin clips.
    render(new BufferedImage(1, 1, BufferedImage.TYPE_3BYTE_BGR), 2, drawers);
  }

  /** Draws a part on white, with so many pixels for each point. */
  public BufferedImage draw(Rectangle2D part, double scale, Drawers drawers) throws IOException {
    BufferedImage image =
        new BufferedImage(
            (int) pixels(part.getWidth(), scale),
            (int) pixels(part.getHeight(), scale),
            BufferedImage.TYPE_3BYTE_BGR);
    COSBase cropBox = page.getCOSObject().getItem(COSName.CROP_BOX);
    try {
      // A mere clip would leave transparency groups as large as the whole page.
      if (!part.equals(bounds())) {
        page.setCropBox(inUserSpace(part));
      }
      render(image, (float) scale, drawers);
      return image;
    } finally {
      page.getCOSObject().setItem(COSName.CROP_BOX, cropBox);
    }
  }

  private void render(BufferedImage image, float scale, Drawers drawers) throws IOException {
    PDFRenderer renderer =
        new PDFRenderer(document) {
          @Override
          protected PageDrawer createPageDrawer(PageDrawerParameters parameters)
              throws IOException {
            return drawers.create(parameters);
          }
        };
    renderer.setSubsamplingAllowed(true);
    Graphics2D graphics = image.createGraphics();
    try {
      graphics.setBackground(Color.WHITE);
      graphics.clearRect(0, 0, image.getWidth(), image.getHeight());
      renderer.renderPageToGraphics(index, graphics, scale);
    } finally {
      graphics.dispose();
    }
  }

  private PDRectangle inUserSpace(Rectangle2D part) throws IOException {
    try {
      Rectangle2D box = fromUserSpace().createInverse().createTransformedShape(part).getBounds2D();
      return new PDRectangle(
          (float) box.getX(), (float) box.getY(), (float) box.getWidth(), (float) box.getHeight());
    } catch (NoninvertibleTransformException e) {
      throw new IOException("the page has no size", e);
    }
  }
}
