package dev.oarlock.ocr.internal.searchable;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.oarlock.core.ServiceUnavailableException;
import dev.oarlock.core.io.AtomicFiles;
import dev.oarlock.ocr.internal.export.PageText;
import dev.oarlock.ocr.internal.export.TextRun;
import dev.oarlock.vision.shared.StoredPicture;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSStream;
import org.apache.pdfbox.pdfwriter.compress.CompressParameters;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.common.PDRectangle;

/** A searchable PDF of pictures, each a page of its true size, without any loss. */
public final class PicturePdf implements SearchablePdf {
  private static final double POINTS_AN_INCH = 72;

  /** In user units: a larger page needs larger units. */
  private static final double LONGEST_SIDE = 14_400;

  /** For each EXIF orientation, the matrix that shows a picture upright in the unit square. */
  private static final int[][] UPRIGHT = {
    {1, 0, 0, 1, 0, 0}, {-1, 0, 0, 1, 1, 0}, {-1, 0, 0, -1, 1, 1}, {1, 0, 0, -1, 0, 1},
    {0, -1, -1, 0, 1, 1}, {0, -1, 1, 0, 0, 1}, {0, 1, 1, 0, 0, 0}, {0, 1, -1, 0, 1, 0}
  };

  private final PDDocument document = new PDDocument();
  private final GlyphlessFont font = new GlyphlessFont();
  private final double usualDpi;

  /**
   * Where pictures wait, so that more pages need no more heap. The system deletes it in any case.
   */
  private final FileChannel spool;

  /** Pictures that state no resolution are taken to have this one. */
  public PicturePdf(double usualDpi) throws IOException {
    this.usualDpi = usualDpi;
    try {
      Path file = Files.createTempFile("oarlock-", ".pictures");
      spool = FileChannel.open(file, READ, WRITE, DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw cannotSpool(e);
    }
    document.setVersion(1.6f);
    document.getDocumentInformation().setProducer("Oarlock");
  }

  /** Appends a page. If it was turned for reading, viewers will show it so. */
  public void add(PageText text, StoredPicture picture) throws IOException {
    int orientation =
        picture.orientation() <= UPRIGHT.length ? Math.max(1, picture.orientation()) : 1;
    boolean stated = picture.dpiX() > 0 && picture.dpiY() > 0;
    double across =
        POINTS_AN_INCH * picture.pixels().width() / (stated ? picture.dpiX() : usualDpi);
    double down = POINTS_AN_INCH * picture.pixels().height() / (stated ? picture.dpiY() : usualDpi);
    double unit = Math.ceil(Math.max(across, down) / LONGEST_SIDE);
    boolean sideways = orientation > 4;
    float width = (float) ((sideways ? down : across) / unit);
    float height = (float) ((sideways ? across : down) / unit);
    PDPage page = new PDPage(new PDRectangle(width, height));
    if (unit > 1) {
      page.setUserUnit((float) unit);
    }
    COSDictionary resources = Resources.ofPage(page);
    COSName image = Resources.add(resources, COSName.XOBJECT, spooled(PdfImage.of(picture)));
    int[] turn = UPRIGHT[orientation - 1];
    double[] matrix = new double[turn.length];
    for (int at = 0; at < matrix.length; at++) {
      matrix[at] = turn[at] * (at % 2 == 0 ? width : height);
    }
    List<TextRun> lines = text.blocks().stream().flatMap(List::stream).toList();
    PagePlacement placement = new PagePlacement(page, text.shownWidth(), text.shownHeight());
    String content =
        ("q " + InvisibleText.numbers(matrix) + "cm /" + image.getName() + " Do Q\n")
            + InvisibleText.of(lines, placement, font, resources);
    page.getCOSObject().setItem(COSName.CONTENTS, Streams.deflated(content));
    page.setRotation(Math.floorMod(-text.angle(), 360));
    document.addPage(page);
  }

  private COSStream spooled(PdfImage image) throws IOException {
    long start = spool.size();
    int length = image.data().length;
    try {
      Channels.newOutputStream(spool.position(start)).write(image.data());
    } catch (IOException e) {
      throw cannotSpool(e);
    }
    COSStream stream =
        new COSStream() {
          @Override
          public boolean hasData() {
            return true;
          }

          @Override
          public InputStream createRawInputStream() throws IOException {
            return new ByteArrayInputStream(
                Channels.newInputStream(spool.position(start)).readNBytes(length));
          }
        };
    stream.addAll(image.entries());
    stream.setInt(COSName.LENGTH, length);
    return stream;
  }

  /** It is not the file's fault, so another try or another machine may do it. */
  private static ServiceUnavailableException cannotSpool(IOException cause) {
    return new ServiceUnavailableException(
        "cannot keep a PDF's pictures in the temporary folder "
            + System.getProperty("java.io.tmpdir")
            + ": "
            + AtomicFiles.reason(cause),
        cause);
  }

  @Override
  public void writeTo(OutputStream out) throws IOException {
    font.finish();
    document.save(out, CompressParameters.NO_COMPRESSION);
  }

  @Override
  public List<String> warnings() {
    return List.of();
  }

  @Override
  public void close() throws IOException {
    try (spool) {
      document.close();
    }
  }
}
