package dev.oarlock.vision.internal.formats;

import dev.oarlock.vision.internal.decode.Codecs;
import dev.oarlock.vision.internal.decode.FileBytes;
import dev.oarlock.vision.internal.decode.Jpeg;
import dev.oarlock.vision.internal.decode.Netpbm;
import dev.oarlock.vision.internal.decode.PictureFile;
import dev.oarlock.vision.internal.tiff.Tiff;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The picture formats that can be decoded, with how their files begin and what they are called. */
public enum Format {
  PNG("\\x89PNG", "png"),
  JPEG("\\xFF\\xD8\\xFF", "jpg jpeg jpe jfif"),
  JPEG_2000(
      "\\x00{3}\\x0CjP  .{8}ftyp(?!jpm |mjp2|mj2s)|\\xFF\\x4F\\xFF\\x51",
      "jp2 j2k j2c jpc jpx jpf"),
  TIFF("II[*+]\\x00(?!.{4}CR\\x02)|MM\\x00[*+]", "tif tiff"),
  WEBP("RIFF....WEBP", "webp"),
  BMP("BM.{13}\\x00{3}", "bmp"),
  GIF("GIF8[79]a", "gif"),
  NETPBM("P[1-6](\\s+\\d+[\\s#]|\\s*#)|P7\\s+[A-Z#]", "pnm pbm pgm ppm pam");

  private final String signature;
  private final String suffixes;

  Format(String signature, String suffixes) {
    this.signature = signature;
    this.suffixes = suffixes;
  }

  /** The format of a file that begins so, with each byte as the character of that number. */
  public static Optional<Format> of(String head) {
    return Stream.of(values()).filter(format -> begins(head, format.signature)).findFirst();
  }

  /** What the names of files in any of them end with. */
  public static List<String> suffixes() {
    return Stream.of(values()).flatMap(format -> Stream.of(format.suffixes.split(" "))).toList();
  }

  static boolean begins(String head, String signature) {
    return Pattern.compile(signature, Pattern.DOTALL).matcher(head).lookingAt();
  }

  /** Whether a PDF can hold the coded data of such a file as it is. */
  boolean isEmbeddable() {
    return this == PNG || this == JPEG || this == JPEG_2000;
  }

  PictureFile open(FileBytes file) throws IOException {
    return switch (this) {
      case PNG -> (_, limits) -> Codecs.png(file, limits);
      case JPEG -> (_, limits) -> Jpeg.decode(file.readAll(), limits);
      case JPEG_2000 -> (_, limits) -> Codecs.jpeg2000(file, limits);
      case TIFF -> new Tiff(file);
      case WEBP -> (_, limits) -> Codecs.webp(file, limits);
      case BMP -> (_, limits) -> Codecs.bmp(file, limits);
      case GIF -> (_, limits) -> Codecs.gif(file, limits);
      case NETPBM -> new Netpbm(file);
    };
  }
}
