package dev.oarlock.vision.internal.decode;

import dev.oarlock.vision.shared.Picture;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferByte;
import java.awt.image.Raster;

/** Turns any {@link BufferedImage} into a {@link Picture}. */
public final class Pixels {
  private Pixels() {}

  public static Picture of(BufferedImage image) {
    int width = image.getWidth();
    int height = image.getHeight();
    if (image.getType() == BufferedImage.TYPE_3BYTE_BGR
        && image.getRaster().getDataBuffer() instanceof DataBufferByte buffer
        && buffer.getData().length == 3L * width * height) {
      return new Picture(width, height, buffer.getData());
    }
    Picture picture = Picture.black(width, height);
    byte[] alpha = new byte[image.getColorModel().hasAlpha() ? width * height : 0];
    int[] argb = new int[width];
    boolean plain = hasPlainSamples(image.getColorModel());
    int[] samples = new int[plain ? width * image.getRaster().getNumBands() : 0];
    for (int y = 0; y < height; y++) {
      if (plain) {
        readSamples(image.getRaster(), image.getColorModel(), y, samples, argb);
      } else {
        image.getRGB(0, y, width, 1, argb, 0, width);
      }
      store(argb, y * width, picture.bgr(), alpha);
    }
    if (alpha.length > 0) {
      flatten(picture, alpha, background(picture, alpha));
    }
    return picture;
  }

  /**
   * Such samples are taken as they stand. Java would treat grey as linear light, and so make it
   * paler than the same grey in RGB.
   */
  private static boolean hasPlainSamples(ColorModel model) {
    int space = model.getColorSpace().getType();
    int transfer = model.getTransferType();
    return model instanceof ComponentColorModel
        && (space == ColorSpace.TYPE_GRAY
            || space == ColorSpace.TYPE_RGB
            || space == ColorSpace.TYPE_CMYK)
        && (transfer == DataBuffer.TYPE_BYTE || transfer == DataBuffer.TYPE_USHORT);
  }

  private static void readSamples(
      Raster raster, ColorModel model, int y, int[] samples, int[] argb) {
    raster.getPixels(0, y, argb.length, 1, samples);
    int bits = model.getComponentSize(0);
    for (int at = 0; bits != 8 && at < samples.length; at++) {
      samples[at] = bits > 8 ? samples[at] >> (bits - 8) : samples[at] * 255 / ((1 << bits) - 1);
    }
    int bands = raster.getNumBands();
    int colours = model.getNumColorComponents();
    int next = colours == 1 ? 0 : 1;
    for (int x = 0, at = 0; x < argb.length; x++, at += bands) {
      int alpha = model.hasAlpha() ? samples[at + colours] : 255;
      int pixel = alpha;
      for (int channel = 0; channel < 3; channel++) {
        int level = samples[at + channel * next];
        if (model.isAlphaPremultiplied() && alpha > 0) {
          level = Math.min(255, level * 255 / alpha);
        }
        pixel =
            (pixel << 8) | (colours == 4 ? (255 - level) * (255 - samples[at + 3]) / 255 : level);
      }
      argb[x] = pixel;
    }
  }

  private static void store(int[] argb, int start, byte[] bgr, byte[] alpha) {
    for (int x = 0, at = 3 * start; x < argb.length; x++) {
      bgr[at++] = (byte) argb[x];
      bgr[at++] = (byte) (argb[x] >> 8);
      bgr[at++] = (byte) (argb[x] >> 16);
      if (alpha.length > 0) {
        alpha[start + x] = (byte) (argb[x] >> 24);
      }
    }
  }

  /**
   * Black or white, whichever contrasts with what borders on clear pixels. Text has long borders,
   * so it outweighs a large logo or panel of the other shade.
   */
  private static int background(Picture picture, byte[] alpha) {
    long lightness = 0;
    for (int pixel = 1; pixel < alpha.length; pixel++) {
      int rise = (alpha[pixel] & 255) - (alpha[pixel - 1] & 255);
      if (rise != 0) {
        lightness += (long) Math.abs(rise) * (picture.luma(rise > 0 ? pixel : pixel - 1) - 140);
      }
    }
    return lightness > 0 ? 0 : 255;
  }

  private static void flatten(Picture picture, byte[] alpha, int background) {
    byte[] bgr = picture.bgr();
    for (int pixel = 0; pixel < alpha.length; pixel++) {
      int opacity = alpha[pixel] & 255;
      for (int at = 3 * pixel; opacity < 255 && at < 3 * pixel + 3; at++) {
        bgr[at] = (byte) (((bgr[at] & 255) * opacity + background * (255 - opacity) + 127) / 255);
      }
    }
  }
}
