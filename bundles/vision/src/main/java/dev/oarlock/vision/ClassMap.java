package dev.oarlock.vision;

import dev.oarlock.json.Json;
import dev.oarlock.vision.internal.Labels;
import dev.oarlock.vision.shared.PaddleXResult;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A segmenter's answer. */
@SuppressWarnings("ArrayRecordComponent") // Too large to copy, and never compared.
record ClassMap(
    int width, char[] classes, Labels labels, @Nullable String inputPath, OptionalInt pageIndex)
    implements Segmentation {
  private static final int PALETTE = 256;

  @Override
  public int height() {
    return classes.length / width;
  }

  @Override
  public int classAt(int x, int y) {
    return classes[Objects.checkIndex(y, height()) * width + Objects.checkIndex(x, width)];
  }

  @Override
  public String label(int classId) {
    return labels.of(classId);
  }

  @Override
  public SortedMap<Integer, Double> shares() {
    int[] counts = new int[Character.MAX_VALUE + 1];
    for (char classId : classes) {
      counts[classId]++;
    }
    SortedMap<Integer, Double> shares = new TreeMap<>();
    IntStream.range(0, counts.length)
        .filter(classId -> counts[classId] > 0)
        .forEach(classId -> shares.put(classId, (double) counts[classId] / classes.length));
    return shares;
  }

  @Override
  public String toJson() {
    Map<String, Object> fields = PaddleXResult.start(inputPath, pageIndex);
    // The rows are made as they are written: a photograph has millions of pixels.
    Iterable<int[]> rows = () -> IntStream.range(0, height()).mapToObj(this::row).iterator();
    fields.put("pred", List.of(rows));
    return Json.of(fields);
  }

  private int[] row(int y) {
    return IntStream.range(0, width).map(x -> classes[y * width + x]).toArray();
  }

  @Override
  public BufferedImage mask() {
    int[] colours = IntStream.range(0, PALETTE).map(ClassMap::colour).toArray();
    BufferedImage mask =
        shares().lastKey() < PALETTE
            ? new BufferedImage(
                width,
                height(),
                BufferedImage.TYPE_BYTE_INDEXED,
                new IndexColorModel(8, PALETTE, colours, 0, false, -1, DataBuffer.TYPE_BYTE))
            : new BufferedImage(width, height(), BufferedImage.TYPE_USHORT_GRAY);
    for (int y = 0; y < height(); y++) {
      mask.getRaster().setSamples(0, y, width, 1, 0, row(y));
    }
    return mask;
  }

  @Override
  public void drawOn(BufferedImage page) {
    int[] pixels = new int[Math.min(width, page.getWidth())];
    for (int y = 0; y < Math.min(height(), page.getHeight()); y++) {
      page.getRGB(0, y, pixels.length, 1, pixels, 0, pixels.length);
      for (int x = 0; x < pixels.length; x++) {
        pixels[x] = 0xff000000 | (half(pixels[x]) + half(colour(classes[y * width + x])));
      }
      page.setRGB(0, y, pixels.length, 1, pixels, 0, pixels.length);
    }
  }

  private static int half(int rgb) {
    return (rgb >> 1) & 0x7f7f7f;
  }

  /**
   * PASCAL VOC's colours without black: the bits go to red, green and blue in turn, highest first.
   */
  private static int colour(int classId) {
    int rgb = 0;
    for (int bit = 0; bit < 24; bit++) {
      rgb |= (((classId + 1) >> bit) & 1) << (23 - 8 * (bit % 3) - bit / 3);
    }
    return rgb;
  }
}
