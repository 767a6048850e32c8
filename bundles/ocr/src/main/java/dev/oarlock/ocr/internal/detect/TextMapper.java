package dev.oarlock.ocr.internal.detect;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.vision.geometry.Bounds;
import dev.oarlock.vision.shared.Description;
import dev.oarlock.vision.shared.Normalization;
import dev.oarlock.vision.shared.Picture;
import dev.oarlock.vision.shared.PictureModel;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Runs the detector's model. */
final class TextMapper {
  /**
   * A photograph's floats would fill a small heap. Smaller blocks, malloc would never give back.
   */
  private static final long MOST_BYTES_ON_HEAP = 32 << 20;

  private final PictureModel model;
  private final Normalization normalization;

  TextMapper(PictureModel model) {
    this.model = model;
    Description described = model.description();
    normalization =
        Normalization.of(described.steps().get("NormalizeImage"), 3, described.asksForRgb());
  }

  /**
   * Joins the tiles' maps, so that no line is cut or found twice. There is no text outside them.
   *
   * @param use gets the map, which lasts only until it returns
   */
  <T> T map(Picture picture, List<Tile> tiles, Function<TextMap, T> use) {
    int width = picture.width();
    if (tiles.equals(List.of(Tile.whole(Bounds.of(width, picture.height()))))) {
      return use.apply(new TextMap(width, picture.height(), run(picture)));
    }
    int pixels = width * picture.height();
    try (Arena arena = 4L * pixels > MOST_BYTES_ON_HEAP ? Arena.ofShared() : null) {
      MemorySegment whole =
          arena == null
              ? MemorySegment.ofArray(new float[pixels])
              : arena.allocate(JAVA_FLOAT, pixels);
      for (Tile tile : tiles) {
        Bounds seen = tile.seen();
        Bounds kept = tile.kept();
        MemorySegment part = run(picture.cut(seen.left(), seen.top(), seen.width(), seen.height()));
        for (long y = kept.top(); y < kept.bottom(); y++) {
          long from = (y - seen.top()) * seen.width() + kept.left() - seen.left();
          MemorySegment.copy(
              part, 4 * from, whole, 4 * (y * width + kept.left()), 4L * kept.width());
        }
      }
      return use.apply(new TextMap(width, picture.height(), whole));
    }
  }

  private MemorySegment run(Picture picture) {
    TensorType type = TensorType.of(DataType.FLOAT32, 1, 3, picture.height(), picture.width());
    try (Arena arena = type.byteSize() > MOST_BYTES_ON_HEAP ? Arena.ofShared() : null) {
      Tensor input =
          arena == null
              ? Tensor.zeros(type)
              : Tensor.wrap(type, arena.allocate(JAVA_FLOAT, type.size()));
      normalization.write(picture, input, 0);
      Tensor output = model.run(input).getFirst();
      if (output.dataType() != DataType.FLOAT32
          || !Arrays.equals(output.shape(), new int[] {1, 1, picture.height(), picture.width()})) {
        throw model.refuse("is no text detector: it gives " + output + " for " + type);
      }
      return output.memory();
    }
  }
}
