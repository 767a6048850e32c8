package dev.oarlock.vision.internal.pdf.draw;

import dev.oarlock.core.BadInputException;
import dev.oarlock.vision.internal.decode.PdfPictures;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.apache.pdfbox.contentstream.operator.Operator;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.graphics.image.PDImage;
import org.apache.pdfbox.rendering.PageDrawerParameters;
import org.apache.pdfbox.util.Matrix;
import org.apache.pdfbox.util.Vector;

/** Draws a page, but for some of its glyphs. */
public final class Painter extends TimedDrawer {
  /** Of an image with more pixels, only every second or third is decoded, if that suffices. */
  private static final double MANY_PIXELS = 16e6;

  private final ImageDecoder images;
  private final Set<GlyphKey> leftOut;

  public Painter(PageDrawerParameters parameters, ImageDecoder images, Set<GlyphKey> leftOut)
      throws IOException {
    super(parameters);
    this.images = images;
    this.leftOut = leftOut;
  }

  @Override
  protected void showGlyph(Matrix matrix, PDFont font, int code, Vector displacement)
      throws IOException {
    if (!leftOut.contains(GlyphKey.of(matrix, font, code))) {
      super.showGlyph(matrix, font, code, displacement);
    }
  }

  @Override
  public void drawImage(PDImage image) throws IOException {
    AffineTransform placement =
        getGraphicsState().getCurrentTransformationMatrix().createAffineTransform();
    Rectangle2D place =
        placement.createTransformedShape(new Rectangle2D.Float(0, 0, 1, 1)).getBounds2D();
    if (!getGraphicsState().getCurrentClippingPath().getBounds2D().intersects(place)) {
      return;
    }
    super.drawImage(images.ready(image, getResources(), shrink(image, placement)));
    // PDFBox may have drawn it only as far as it goes.
    StreamDamage.ofImage(image).ifPresent(images.warnings());
  }

  private double shrink(PDImage image, AffineTransform placement) {
    AffineTransform onDevice = getGraphics().getTransform();
    onDevice.concatenate(placement);
    return Math.min(
        PdfPictures.width(image) / Math.hypot(onDevice.getScaleX(), onDevice.getShearY()),
        PdfPictures.height(image) / Math.hypot(onDevice.getShearX(), onDevice.getScaleY()));
  }

  @Override
  protected int getSubsampling(PDImage image, AffineTransform placement) {
    double spare = Math.sqrt((double) image.getWidth() * image.getHeight() / MANY_PIXELS);
    return (int) Math.max(1, Math.min(spare, shrink(image, placement)));
  }

  /** PDFBox leaves out an image that it cannot decode, and a scan would then read as blank. */
  @Override
  protected void operatorException(Operator operator, List<COSBase> operands, IOException e)
      throws IOException {
    if (operator.getName().equals("Do")) {
      throw new BadInputException("an image in it is damaged: " + e.getMessage(), e);
    }
    super.operatorException(operator, operands, e);
  }
}
