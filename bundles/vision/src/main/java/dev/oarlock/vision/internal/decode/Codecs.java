package dev.oarlock.vision.internal.decode;

import com.twelvemonkeys.imageio.plugins.webp.WebPImageReaderSpi;
import dev.oarlock.vision.internal.jpeg2000.Jpeg2000;
import dev.oarlock.vision.internal.jpeg2000.Samples;
import dev.oarlock.vision.shared.PageLimits;
import dev.oarlock.vision.shared.Picture;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteOrder;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;

/** The formats that hold one picture. Each checks the size before it makes room for the pixels. */
public final class Codecs {
  private Codecs() {}

  /** Of an animation, the first frame. */
  public static Decoded png(FileBytes file, PageLimits limits) throws IOException {
    return Decoded.of(builtIn("png", file, limits)).with(Metadata.ofPng(file));
  }

  /** A Windows bitmap. */
  public static Decoded bmp(FileBytes file, PageLimits limits) throws IOException {
    return Decoded.of(builtIn("bmp", file, limits)).with(Metadata.ofBmp(file));
  }

  /** Of an animation, the first frame. */
  public static Decoded gif(FileBytes file, PageLimits limits) throws IOException {
    return Decoded.of(builtIn("gif", file, limits));
  }

  /** Of an animation, the first frame. */
  public static Decoded webp(FileBytes file, PageLimits limits) throws IOException {
    // The lossless decoder would make up what is missing.
    int stated = file.read(4, 4).order(ByteOrder.LITTLE_ENDIAN).getInt();
    if (8 + Integer.toUnsignedLong(stated) > file.length()) {
      throw new EOFException("the pixels end too soon");
    }
    Picture pixels = new ImageIoReading(new WebPImageReaderSpi(), file).readWhole(limits);
    return Decoded.of(pixels).with(Metadata.ofWebp(file));
  }

  /** A JP2 file or a bare codestream. */
  public static Decoded jpeg2000(FileBytes file, PageLimits limits) throws IOException {
    Jpeg2000 picture = new Jpeg2000(file.readAll());
    limits.check(picture.width(0), picture.height(0));
    Samples samples = picture.decode(0, picture.colourCount(), true);
    return new Decoded(
        pixels(samples), new Presentation(1, picture.dpiX(), picture.dpiY()), Damage.of(samples));
  }

  private static Picture pixels(Samples samples) throws IOException {
    Pixels.Bands bands =
        new Pixels.Bands(
            samples.channels(),
            samples.colours(),
            samples.opacity() != Samples.Opacity.NONE,
            samples.opacity() == Samples.Opacity.PREMULTIPLIED);
    return Pixels.ofBytes(samples.width(), samples.height(), bands, samples.bytes());
  }

  private static Picture builtIn(String format, FileBytes file, PageLimits limits)
      throws IOException {
    ImageReader reader = ImageIO.getImageReadersByFormatName(format).next();
    return new ImageIoReading(reader.getOriginatingProvider(), file).readWhole(limits);
  }
}
