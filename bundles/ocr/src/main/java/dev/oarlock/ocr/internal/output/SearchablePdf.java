package dev.oarlock.ocr.internal.output;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.oarlock.ocr.internal.PageReading;
import dev.oarlock.ocr.internal.geometry.Point;
import dev.oarlock.vision.shared.Picture;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.io.IOUtils;
import org.apache.pdfbox.pdfwriter.compress.CompressParameters;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDResources;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.common.PDStream;
import org.apache.pdfbox.pdmodel.graphics.image.JPEGFactory;

/** Pages as pictures, with their text laid invisibly over them. */
public final class SearchablePdf implements Closeable {
  private static final float JPEG_QUALITY = 0.9f;

  /** Finished pages wait in a temporary file, so that a long document needs no more heap. */
  private final PDDocument document = new PDDocument(IOUtils.createTempFileOnlyStreamCache());

  private final BlankFonts fonts = new BlankFonts(document);
  private final double pixelsAPoint;

  public SearchablePdf(double pixelsAPoint) {
    this.pixelsAPoint = pixelsAPoint;
  }

  public void add(Picture picture, PageReading reading) throws IOException {
    int width = reading.width();
    int height = reading.height();
    PDPage page =
        new PDPage(
            new PDRectangle((float) (width / pixelsAPoint), (float) (height / pixelsAPoint)));
    PDResources resources = new PDResources();
    COSName scan =
        resources.add(
            JPEGFactory.createFromImage(
                document, reading.upright(picture).toImage(), JPEG_QUALITY));
    resources.getCOSObject().setItem(COSName.FONT, fonts.byName());
    StringBuilder content =
        new StringBuilder(matrix(1 / pixelsAPoint, 0, 0, 1 / pixelsAPoint, 0, 0) + "cm\n");
    content.append(
        "q " + matrix(width, 0, 0, height, 0, 0) + "cm /" + scan.getName() + " Do Q\nBT 3 Tr\n");
    for (PageReading.Line line : reading.kept()) {
      if (!line.text().isEmpty()) {
        content.append(placement(line, height) + "Tm " + fonts.show(line.text()) + "\n");
      }
    }
    byte[] bytes = content.append("ET\n").toString().getBytes(US_ASCII);
    page.setContents(new PDStream(document, new ByteArrayInputStream(bytes), COSName.FLATE_DECODE));
    page.setResources(resources);
    document.addPage(page);
  }

  /** Stretches the text over its box, in the direction in which it was read. */
  private static String placement(PageReading.Line line, int pageHeight) {
    List<Point> box = new ArrayList<>(line.box());
    boolean upright = box.get(0).distanceTo(box.get(3)) >= 1.5 * box.get(0).distanceTo(box.get(1));
    Collections.rotate(box, -((upright ? 1 : 0) + (line.turned() ? 2 : 0)));
    Point start = box.get(3);
    double length = BlankFonts.ADVANCE * line.text().codePoints().count();
    double upX = box.get(0).x() - start.x();
    double upY = start.y() - box.get(0).y();
    return matrix(
        (box.get(2).x() - start.x()) / length,
        (start.y() - box.get(2).y()) / length,
        upX,
        upY,
        start.x() + BlankFonts.DESCENT * upX,
        pageHeight - start.y() + BlankFonts.DESCENT * upY);
  }

  private static String matrix(double... values) {
    return Arrays.stream(values)
        .mapToObj(value -> String.format(Locale.ROOT, "%.5f ", value))
        .collect(Collectors.joining());
  }

  public void writeTo(OutputStream out) throws IOException {
    fonts.finish();
    // PDFBox closes the stream that it is given.
    document.save(
        new FilterOutputStream(out) {
          @Override
          public void write(byte[] bytes, int offset, int length) throws IOException {
            out.write(bytes, offset, length);
          }

          @Override
          public void close() {}
        },
        CompressParameters.NO_COMPRESSION);
  }

  @Override
  public void close() throws IOException {
    document.close();
  }
}
