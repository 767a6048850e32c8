package dev.oarlock.document.internal.write;

import dev.oarlock.document.tree.Block;
import dev.oarlock.document.tree.Box;
import dev.oarlock.document.tree.Marginal;
import dev.oarlock.document.tree.Origin;
import dev.oarlock.document.tree.Table;
import dev.oarlock.vision.shared.Pen;
import java.awt.Rectangle;
import java.awt.geom.AffineTransform;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.function.Function;

/** A page with its blocks drawn on it, each with its place in the order and its label. */
public final class BlockDrawing {
  private static final List<String> COLOURS =
      List.of("doc_title", "text", "table", "paragraph_title", "image", "figure_title", "formula");

  private BlockDrawing() {}

  /** The picture may have another size than the page. */
  public static void draw(List<Block> blocks, int width, int height, BufferedImage picture) {
    AffineTransform scale =
        AffineTransform.getScaleInstance(
            (double) picture.getWidth() / width, (double) picture.getHeight() / height);
    Function<Origin, Rectangle> place =
        origin -> {
          Box box = origin.box();
          Rectangle onPage = new Rectangle(box.left(), box.top(), box.width(), box.height());
          return scale.createTransformedShape(onPage).getBounds();
        };
    try (Pen pen = new Pen(picture)) {
      int order = 0;
      for (Block block : blocks) {
        int colour = COLOURS.indexOf(block.label());
        if (block instanceof Table table) {
          table.cells().forEach(cell -> pen.outline(place.apply(cell.origin()), colour));
        }
        pen.outline(place.apply(block.origin()), colour);
        pen.label(
            (block instanceof Marginal ? "" : ++order + " ") + block.label(),
            colour,
            place.apply(block.origin()));
      }
    }
  }
}
