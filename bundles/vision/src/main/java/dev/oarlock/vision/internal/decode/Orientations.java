package dev.oarlock.vision.internal.decode;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.twelvemonkeys.imageio.metadata.CompoundDirectory;
import com.twelvemonkeys.imageio.metadata.Entry;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEG;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEGSegment;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEGSegmentUtil;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFReader;
import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.imageio.stream.ImageInputStream;

/** Finds the EXIF orientation of each page. */
final class Orientations {
  private static final int MAX_EXIF_BYTES = 1 << 20;
  private static final String EXIF_PREFIX = "Exif\0\0";

  private Orientations() {}

  /** Leaves the stream at its start. Broken metadata does not make a picture unreadable. */
  static List<Integer> read(ImagePages.Format format, ImageInputStream in) throws IOException {
    try {
      return switch (format) {
        case JPEG -> {
          List<JPEGSegment> exif = JPEGSegmentUtil.readSegments(in, JPEG.APP1, "Exif");
          // The segment's data begins with the prefix's second zero.
          byte[] data = exif.isEmpty() ? new byte[1] : exif.getFirst().data().readAllBytes();
          yield ofExif(Arrays.copyOfRange(data, 1, data.length));
        }
        case PNG -> ofExif(pngChunk(in));
        case WEBP -> ofExif(webpChunk(in));
        case TIFF, BIG_TIFF -> ofDirectories(in);
        case BMP, GIF -> List.of();
      };
    } catch (IOException | RuntimeException _) {
      return List.of();
    } finally {
      in.setByteOrder(ByteOrder.BIG_ENDIAN);
      in.seek(0);
    }
  }

  private static byte[] pngChunk(ImageInputStream in) throws IOException {
    in.seek(8);
    while (true) {
      long length = in.readUnsignedInt();
      String name = new String(bytes(in, 4), ISO_8859_1);
      if (name.equals("eXIf") || name.equals("IEND")) {
        return bytes(in, length);
      }
      in.seek(in.getStreamPosition() + length + 4);
    }
  }

  private static byte[] webpChunk(ImageInputStream in) throws IOException {
    in.seek(12);
    in.setByteOrder(ByteOrder.LITTLE_ENDIAN);
    while (true) {
      String name = new String(bytes(in, 4), ISO_8859_1);
      long length = in.readUnsignedInt();
      if (name.equals("EXIF")) {
        return bytes(in, length);
      }
      in.seek(in.getStreamPosition() + length + length % 2);
    }
  }

  private static byte[] bytes(ImageInputStream in, long length) throws IOException {
    byte[] bytes = new byte[(int) Math.min(length, MAX_EXIF_BYTES)];
    in.readFully(bytes);
    return bytes;
  }

  private static List<Integer> ofExif(byte[] exif) throws IOException {
    int skip = new String(exif, ISO_8859_1).startsWith(EXIF_PREFIX) ? EXIF_PREFIX.length() : 0;
    return exif.length == 0
        ? List.of()
        : ofDirectories(new ByteArrayImageInputStream(exif, skip, exif.length - skip));
  }

  private static List<Integer> ofDirectories(ImageInputStream in) throws IOException {
    CompoundDirectory pages = (CompoundDirectory) new TIFFReader().read(in);
    List<Integer> orientations = new ArrayList<>();
    for (int page = 0; page < pages.directoryCount(); page++) {
      Entry entry = pages.getDirectory(page).getEntryById(TIFF.TAG_ORIENTATION);
      orientations.add(
          entry != null && entry.getValue() instanceof Number code ? code.intValue() : 1);
    }
    return orientations;
  }
}
