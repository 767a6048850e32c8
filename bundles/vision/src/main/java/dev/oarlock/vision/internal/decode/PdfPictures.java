package dev.oarlock.vision.internal.decode;

import dev.oarlock.vision.internal.fax.Fax;
import dev.oarlock.vision.internal.jpeg2000.Jpeg2000;
import dev.oarlock.vision.internal.jpeg2000.Samples;
import dev.oarlock.vision.shared.PageLimits;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSStream;
import org.apache.pdfbox.pdmodel.PDResources;
import org.apache.pdfbox.pdmodel.common.PDStream;
import org.apache.pdfbox.pdmodel.graphics.color.PDColorSpace;
import org.apache.pdfbox.pdmodel.graphics.color.PDIndexed;
import org.apache.pdfbox.pdmodel.graphics.image.PDImage;
import org.apache.pdfbox.pdmodel.graphics.image.PDImageXObject;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a PDF's JPEG 2000, JBIG2 and fax images for PDFBox, which is handed a copy with plain
 * samples. Nothing is registered anywhere, and the document is not changed.
 */
public record PdfPictures(
    @Nullable PDResources resources, PageLimits limits, Consumer<String> warnings) {
  private static final List<COSName> MASKS = List.of(COSName.SMASK, COSName.MASK);
  private static final List<COSName> OUR_FILTERS =
      List.of(
          COSName.JPX_DECODE,
          COSName.JBIG2_DECODE,
          COSName.CCITTFAX_DECODE,
          COSName.CCITTFAX_DECODE_ABBREVIATION);

  /** A JPEG 2000 that is decoded smaller may have 16 times the pixels that the limit allows. */
  private static final int HALVINGS_PAST_LIMIT = 2;

  /** The width that its dictionary states. {@link PDImage#getWidth} would decode a JPEG 2000. */
  public static int width(PDImage image) {
    return image.getCOSObject().getInt(COSName.WIDTH, COSName.W);
  }

  /** The height that its dictionary states. */
  public static int height(PDImage image) {
    return image.getCOSObject().getInt(COSName.HEIGHT, COSName.H);
  }

  /**
   * The image itself, or a copy if it or its mask needs one of our decoders.
   *
   * @param shrink how many of its pixels, along a side, fall on one that is drawn; a JPEG 2000 is
   *     decoded no larger than that needs
   * @param warnings is told of damage that left most of the image
   */
  public static PDImage decoded(
      PDImage image,
      @Nullable PDResources resources,
      double shrink,
      PageLimits limits,
      Consumer<String> warnings)
      throws IOException {
    if (!(image.getCOSObject() instanceof COSStream stored)
        || !(isOurs(stored)
            || MASKS.stream().anyMatch(mask -> isOurs(stored.getCOSStream(mask))))) {
      return image;
    }
    PdfPictures pictures = new PdfPictures(resources, limits, warnings);
    COSStream plain = pictures.plain(stored, shrink);
    for (COSName key : MASKS) {
      COSStream mask = stored.getCOSStream(key);
      if (isOurs(mask)) {
        double finer = (double) mask.getInt(COSName.WIDTH) / Math.max(1, width(image));
        plain.setItem(key, pictures.plain(mask, shrink * finer));
      }
    }
    return new PDImageXObject(new PDStream(plain), resources);
  }

  private static boolean isOurs(@Nullable COSStream image) {
    List<COSName> filters = image == null ? List.of() : new PDStream(image).getFilters();
    return !filters.isEmpty() && OUR_FILTERS.contains(filters.getLast());
  }

  private COSStream plain(COSStream image, double shrink) throws IOException {
    COSStream copy = new COSStream();
    copy.addAll(image);
    if (!isOurs(image)) {
      try (InputStream in = image.createRawInputStream();
          OutputStream out = copy.createRawOutputStream()) {
        in.transferTo(out);
      }
      return copy;
    }
    copy.removeItem(COSName.FILTER);
    copy.removeItem(COSName.DECODE_PARMS);
    COSName filter = new PDStream(image).getFilters().getLast();
    byte[] coded;
    try (InputStream in = new PDStream(image).createInputStream(List.of(filter.getName()))) {
      coded = in.readAllBytes();
    }
    if (filter.equals(COSName.JPX_DECODE)) {
      decodeJpeg2000(new Jpeg2000(coded), shrink, copy);
    } else if (filter.equals(COSName.JBIG2_DECODE)) {
      decodeJbig2(coded, parameters(image), copy);
    } else {
      decodeFax(coded, parameters(image), copy);
    }
    return copy;
  }

  /** Those of the last filter. */
  private static COSDictionary parameters(COSStream image) {
    COSBase stated = image.getDictionaryObject(COSName.DECODE_PARMS, COSName.DP);
    if (stated instanceof COSArray each && each.size() > 0) {
      stated = each.getObject(each.size() - 1);
    }
    return stated instanceof COSDictionary parameters ? parameters : new COSDictionary();
  }

  private void decodeJbig2(byte[] coded, COSDictionary parameters, COSStream into)
      throws IOException {
    COSStream shared = parameters.getCOSStream(COSName.JBIG2_GLOBALS);
    byte[] globals = shared == null ? new byte[0] : new PDStream(shared).toByteArray();
    byte[] segments = Arrays.copyOf(globals, globals.length + coded.length);
    System.arraycopy(coded, 0, segments, globals.length, coded.length);
    Jbig2.Bitmap bitmap = Jbig2.decode(segments, limits);
    store(into, bitmap.width(), bitmap.height(), 1, bitmap.bits());
  }

  private void decodeFax(byte[] coded, COSDictionary parameters, COSStream into)
      throws IOException {
    int columns = parameters.getInt(COSName.COLUMNS, 1728);
    int width = Math.min(columns, into.getInt(COSName.WIDTH, columns));
    int height = into.getInt(COSName.HEIGHT);
    limits.check(width, height);
    limits.check(columns, height);
    Fax.Coding coding =
        switch (Integer.signum(parameters.getInt(COSName.K, 0))) {
          case -1 -> Fax.Coding.GROUP_4;
          case 0 -> Fax.Coding.ONE_DIMENSIONAL;
          default -> Fax.Coding.MIXED;
        };
    boolean aligned = parameters.getBoolean(COSName.ENCODED_BYTE_ALIGN, false);
    Fax fax = Fax.decode(coded, columns, height, coding, aligned);
    report(Damage.of(fax), height);
    int flip = parameters.getBoolean(COSName.BLACK_IS_1, false) ? 0 : -1;
    int rowBytes = Math.ceilDiv(width, 8);
    byte[] bits = new byte[rowBytes * height];
    for (int y = 0; y < height; y++) {
      for (int x = 0, from = y * Math.ceilDiv(columns, 8); x < rowBytes; x++) {
        bits[y * rowBytes + x] = (byte) (fax.bits()[from + x] ^ flip);
      }
    }
    store(into, width, height, 1, bits);
  }

  private void decodeJpeg2000(Jpeg2000 picture, double shrink, COSStream into) throws IOException {
    COSBase stated = into.getDictionaryObject(COSName.COLORSPACE);
    PDColorSpace space = stated == null ? null : PDColorSpace.create(stated, resources);
    boolean stencil = into.getBoolean(COSName.IMAGE_MASK, false);
    // The mean of two indices, or of two colours of which one is clear, means nothing.
    boolean exact = stencil || space instanceof PDIndexed || into.getCOSArray(COSName.MASK) != null;
    int halvings = exact ? 0 : Math.clamp(Math.getExponent(shrink), 0, picture.mostHalvings());
    limits.check(picture.width(halvings), picture.height(halvings));
    // Tables of code-blocks grow with the stored size, whatever is decoded.
    limits.check(picture.width(HALVINGS_PAST_LIMIT), picture.height(HALVINGS_PAST_LIMIT));
    int colours = space == null ? picture.colourCount() : space.getNumberOfComponents();
    boolean withOpacity =
        !stencil && into.getInt(COSName.SMASK_IN_DATA, 0) > 0 && !into.containsKey(COSName.SMASK);
    Samples samples =
        space instanceof PDIndexed
            ? picture.decodeIndices()
            : picture.decode(halvings, stencil ? 1 : colours, withOpacity);
    report(Damage.of(samples), samples.height());
    if (stencil) {
      store(into, samples.width(), samples.height(), 1, topBits(samples));
      return;
    }
    if (space == null || space instanceof PDIndexed || samples.colours() != colours) {
      into.removeItem(COSName.DECODE);
    }
    if (space == null || samples.colours() != colours) {
      into.setItem(COSName.COLORSPACE, deviceSpace(samples.colours()));
    }
    store(into, samples.width(), samples.height(), 8, channels(samples, 0, samples.colours()));
    if (samples.opacity() != Samples.Opacity.NONE) {
      into.setItem(COSName.SMASK, softMask(samples));
    }
  }

  private static COSName deviceSpace(int colours) throws IOException {
    return switch (colours) {
      case 1 -> COSName.DEVICEGRAY;
      case 3 -> COSName.DEVICERGB;
      case 4 -> COSName.DEVICECMYK;
      default -> throw new IOException("it has fewer components than its colour space");
    };
  }

  private static COSStream softMask(Samples samples) throws IOException {
    COSStream mask = new COSStream();
    mask.setItem(COSName.COLORSPACE, COSName.DEVICEGRAY);
    if (samples.opacity() == Samples.Opacity.PREMULTIPLIED) {
      COSArray black = new COSArray();
      black.setFloatArray(new float[samples.colours()]);
      mask.setItem(COSName.MATTE, black);
    }
    store(mask, samples.width(), samples.height(), 8, channels(samples, samples.colours(), 1));
    return mask;
  }

  private static byte[] channels(Samples samples, int first, int count) {
    int step = samples.channels();
    if (count == step) {
      return samples.bytes();
    }
    byte[] some = new byte[samples.width() * samples.height() * count];
    for (int to = 0, from = first; to < some.length; to += count, from += step) {
      System.arraycopy(samples.bytes(), from, some, to, count);
    }
    return some;
  }

  private static byte[] topBits(Samples samples) {
    int rowBytes = Math.ceilDiv(samples.width(), 8);
    byte[] bits = new byte[rowBytes * samples.height()];
    for (int y = 0, at = 0; y < samples.height(); y++) {
      for (int x = 0; x < samples.width(); x++) {
        bits[y * rowBytes + (x >> 3)] |= (byte) ((samples.bytes()[at++] & 0x80) >> (x & 7));
      }
    }
    return bits;
  }

  private static void store(COSStream image, int width, int height, int bits, byte[] samples)
      throws IOException {
    image.setInt(COSName.WIDTH, width);
    image.setInt(COSName.HEIGHT, height);
    image.setInt(COSName.BITS_PER_COMPONENT, bits);
    try (OutputStream out = image.createRawOutputStream()) {
      out.write(samples);
    }
  }

  private void report(Damage damage, int height) {
    damage.warnings(height).forEach(warning -> warnings.accept("an image: " + warning));
  }
}
