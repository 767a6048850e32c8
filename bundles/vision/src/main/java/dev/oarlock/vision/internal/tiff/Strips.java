package dev.oarlock.vision.internal.tiff;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import dev.oarlock.vision.internal.decode.Damage;
import dev.oarlock.vision.internal.decode.Decoded;
import dev.oarlock.vision.internal.decode.FileBytes;
import dev.oarlock.vision.internal.decode.Presentation;
import dev.oarlock.vision.internal.decode.TiffDirectory;
import dev.oarlock.vision.shared.PageLimits;
import dev.oarlock.vision.shared.Picture;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The strips or tiles of a page whose compression makes each of them a picture. */
final class Strips {
  /** Decodes a strip, which should be of that size. It may change the data. */
  @FunctionalInterface
  interface Decoder<T> {
    T decode(byte[] data, int width, int rows) throws IOException;
  }

  private final FileBytes file;
  private final int width;
  private final int height;
  private final boolean tiled;
  private final int stripWidth;
  private final int stripHeight;
  private final long[] offsets;
  private final long[] lengths;

  /** The page's own size has been checked. */
  Strips(FileBytes file, TiffDirectory tags, PageLimits limits) throws IOException {
    this.file = file;
    width = (int) tags.number(TIFF.TAG_IMAGE_WIDTH, 0);
    height = (int) tags.number(TIFF.TAG_IMAGE_HEIGHT, 0);
    tiled = tags.has(TIFF.TAG_TILE_WIDTH);
    long rows = tags.number(TIFF.TAG_ROWS_PER_STRIP, 0);
    long across = tiled ? tags.number(TIFF.TAG_TILE_WIDTH, 0) : width;
    long down = rows > 0 ? Math.min(rows, height) : height;
    down = tiled ? tags.number(TIFF.TAG_TILE_HEIGTH, down) : down;
    limits.check(across, down);
    stripWidth = (int) across;
    stripHeight = (int) down;
    boolean ownTags = tags.has(TIFF.TAG_TILE_OFFSETS);
    offsets = tags.numbers(ownTags ? TIFF.TAG_TILE_OFFSETS : TIFF.TAG_STRIP_OFFSETS);
    lengths = tags.numbers(ownTags ? TIFF.TAG_TILE_BYTE_COUNTS : TIFF.TAG_STRIP_BYTE_COUNTS);
  }

  /** A strip's bytes. Where its length is not given, they reach the next strip or the end. */
  byte[] data(int strip) throws IOException {
    if (strip >= offsets.length) {
      return new byte[0];
    }
    if (strip < lengths.length && lengths[strip] > 0) {
      return file.readUpTo(offsets[strip], lengths[strip]);
    }
    boolean followed = strip + 1 < offsets.length && offsets[strip + 1] > offsets[strip];
    return file.readUpTo(
        offsets[strip], (followed ? offsets[strip + 1] : file.length()) - offsets[strip]);
  }

  /** What each strip gives, from the top; nothing for tiles, or for strips that overlap. */
  <T> List<T> each(Decoder<T> decoder) throws IOException {
    List<T> parts = new ArrayList<>();
    long room = file.length();
    for (int top = 0; top < height && !tiled; top += stripHeight) {
      byte[] data = data(parts.size());
      room -= data.length;
      if (room < 0) {
        return List.of();
      }
      parts.add(decoder.decode(data, width, Math.min(stripHeight, height - top)));
    }
    return parts;
  }

  /** The whole page. A strip that cannot be decoded stays white, and counts as lost. */
  Decoded decode(Decoder<Decoded> decoder) throws IOException {
    if (stripWidth >= width && stripHeight >= height) {
      return fitted(decoder.decode(data(0), stripWidth, stripHeight));
    }
    Picture page = white();
    Damage damage = Damage.NONE;
    int strip = 0;
    long lostPixels = 0;
    for (int top = 0; top < height; top += stripHeight) {
      int rows = Math.min(stripHeight, height - top);
      for (int left = 0; left < width; left += stripWidth, strip++) {
        int columns = Math.min(stripWidth, width - left);
        long lostRows = rows;
        try {
          if (strip < offsets.length) {
            Decoded part = decoder.decode(data(strip), stripWidth, tiled ? stripHeight : rows);
            int filled = paste(part.pixels(), page, left, top, columns, rows);
            lostRows = part.damage().rows() + rows - filled;
            damage = damage.plus(new Damage(0, part.damage().uncounted()));
          }
        } catch (IOException _) {
          // It is counted below.
        }
        lostPixels += Math.min(rows, lostRows) * columns;
      }
    }
    damage = damage.plus(new Damage(Math.ceilDiv(lostPixels, width), false));
    return new Decoded(page, Presentation.PLAIN, damage);
  }

  /** A picture of the whole page, cut or filled to the size that the tags state. */
  Decoded fitted(Decoded whole) {
    if (whole.pixels().width() == width && whole.pixels().height() == height) {
      return whole;
    }
    Picture page = white();
    int rows = paste(whole.pixels(), page, 0, 0, width, height);
    return new Decoded(
        page, Presentation.PLAIN, whole.damage().plus(new Damage(height - rows, false)));
  }

  /** Gives how many rows it has filled. */
  private int paste(Picture part, Picture page, int left, int top, int mostColumns, int mostRows) {
    int columns = Math.min(part.width(), mostColumns);
    int rows = Math.min(part.height(), mostRows);
    for (int y = 0; y < rows; y++) {
      int to = 3 * ((top + y) * width + left);
      System.arraycopy(part.bgr(), 3 * y * part.width(), page.bgr(), to, 3 * columns);
    }
    return rows;
  }

  private Picture white() {
    Picture page = Picture.black(width, height);
    Arrays.fill(page.bgr(), (byte) 255);
    return page;
  }
}
