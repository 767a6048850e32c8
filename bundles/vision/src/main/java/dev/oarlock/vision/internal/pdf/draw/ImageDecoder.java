package dev.oarlock.vision.internal.pdf.draw;

import dev.oarlock.vision.internal.decode.PdfPictures;
import dev.oarlock.vision.shared.PageLimits;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSStream;
import org.apache.pdfbox.pdmodel.PDResources;
import org.apache.pdfbox.pdmodel.common.PDStream;
import org.apache.pdfbox.pdmodel.graphics.image.PDImage;
import org.jspecify.annotations.Nullable;

/** Makes a page's images ready for PDFBox, within the limits. */
public record ImageDecoder(PageLimits limits, Consumer<String> warnings) {
  /**
   * The image, or a copy with plain samples.
   *
   * @param shrink how many of its pixels, along a side, fall on one that is drawn
   */
  public PDImage ready(PDImage image, @Nullable PDResources resources, double shrink)
      throws IOException {
    checkSize(image.getCOSObject());
    for (COSName key : List.of(COSName.MASK, COSName.SMASK)) {
      if (image.getCOSObject().getDictionaryObject(key) instanceof COSStream mask) {
        checkSize(mask);
      }
    }
    return PdfPictures.decoded(image, resources, shrink, limits, warnings);
  }

  /** JPEG 2000 can be decoded smaller than it is, and its decoder checks what it makes. */
  private void checkSize(COSDictionary image) {
    if (!(image instanceof COSStream stream
        && new PDStream(stream).getFilters().contains(COSName.JPX_DECODE))) {
      limits.check(image.getInt(COSName.WIDTH, COSName.W), image.getInt(COSName.HEIGHT, COSName.H));
    }
  }
}
