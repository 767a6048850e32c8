package dev.oarlock.vision.structure;

import dev.oarlock.core.BadModelException;
import dev.oarlock.core.Engine;
import dev.oarlock.vision.internal.Choices;
import dev.oarlock.vision.internal.table.TableDecoder;
import dev.oarlock.vision.shared.Picture;
import dev.oarlock.vision.shared.PictureModel;
import java.awt.Rectangle;
import java.awt.geom.Rectangle2D;
import java.nio.file.Path;
import java.util.List;

/** Finds a table's cells, and which text stands in each. Safe for any number of threads. */
public final class TableModel implements AutoCloseable {
  /** The official model for those who name none. */
  public static final String DEFAULT = "SLANet_plus";

  private final PictureModel model;
  private final TableDecoder decoder;

  private TableModel(PictureModel model) {
    if (model.description().modelName().startsWith("SLANeXt")) {
      throw model.refuse("is a SLANeXt, which cannot say where its cells lie; take " + DEFAULT);
    }
    this.model = model;
    decoder = new TableDecoder(model, Choices.NONE);
  }

  /**
   * Loads it from its folder or program file.
   *
   * @throws BadModelException if it is no model like SLANet
   */
  public static TableModel open(Engine engine, Path path) {
    return PictureModel.load(engine, path, graph -> graph).as(TableModel::new);
  }

  /**
   * Reads the table in an area of a page.
   *
   * @param texts the boxes of the table's pieces of text, in the page's pixels
   */
  public TableGrid read(Picture page, Rectangle2D area, List<? extends Rectangle2D> texts) {
    Rectangle crop = area.getBounds().intersection(new Rectangle(page.width(), page.height()));
    if (crop.isEmpty()) {
      return new TableGrid(0, 0, 0, List.of(), false);
    }
    TableGrid empty =
        TagParser.parse(
            decoder.decode(page.cut(crop.x, crop.y, crop.width, crop.height)), crop.getLocation());
    return CellMatching.fill(empty, texts);
  }

  @Override
  public void close() {
    model.close();
  }
}
