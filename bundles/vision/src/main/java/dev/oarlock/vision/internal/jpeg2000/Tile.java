package dev.oarlock.vision.internal.jpeg2000;

import dev.oarlock.core.LimitExceededException;
import dev.oarlock.vision.shared.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Decodes one tile onto the canvas. */
final class Tile {
  /** Far more than any encoder makes: each costs memory before any of its data is seen. */
  private static final int MOST_PRECINCTS = 1 << 20;

  /** How much of a tile's data could be read. */
  enum Outcome {
    ALL,
    SOME,
    NOTHING
  }

  private final Codestream.TileParts parts;
  private final Canvas canvas;
  private final int halvings;
  private final boolean transformed;
  private final List<TileComponent> components = new ArrayList<>();
  private final List<Precinct> precincts = new ArrayList<>();

  Tile(Grid grid, Codestream.TileParts parts, int halvings, Canvas canvas) throws IOException {
    this.parts = parts;
    this.halvings = halvings;
    this.canvas = canvas;
    transformed = parts.header().tileStyle().transformsComponents() && grid.components().size() > 2;
    Area area = grid.tile(parts.index());
    long precinctCount = 0;
    for (Grid.Component each : grid.components()) {
      Deadline.check();
      TileComponent component = new TileComponent(components.size(), area, each, parts.header());
      precinctCount += component.precinctCount();
      if (precinctCount > MOST_PRECINCTS) {
        throw new LimitExceededException(
            "a tile of it has more than " + MOST_PRECINCTS + " precincts, which is the limit");
      }
      component.addPrecincts(precincts);
      components.add(component);
    }
  }

  /**
   * Reads packets until they or their data end.
   *
   * @param mayOmitLast whether data that ends between two packets is meant to end there
   */
  Outcome readPackets(boolean mayOmitLast) throws IOException {
    Fields body = Fields.joined(parts.bodies());
    Fields headers = parts.packetHeaders().isEmpty() ? body : Fields.joined(parts.packetHeaders());
    int layers = parts.header().tileStyle().layers();
    List<Progression> progressions = parts.header().progressions();
    Progression.Packets packets =
        precinct -> {
          if (mayOmitLast && headers.remaining() == 0) {
            return false;
          }
          precinct.readPacket(headers, body, isWanted(precinct));
          return true;
        };
    try {
      for (Progression progression : progressions) {
        Deadline.check();
        if (!progression.visit(precincts, layers, packets)) {
          break;
        }
      }
      return Outcome.ALL;
    } catch (IOException _) {
      return precincts.stream().anyMatch(precinct -> precinct.nextLayer() > 0)
          ? Outcome.SOME
          : Outcome.NOTHING;
    }
  }

  private boolean isWanted(Precinct precinct) {
    int component = precinct.component();
    return (canvas.shows(component) || (transformed && component < 3))
        && components.get(component).needs(precinct, halvings);
  }

  void paint(BlockDecoder decoder) throws IOException {
    if (transformed) {
      paintTransformed(decoder);
    }
    for (int index = transformed ? 3 : 0; index < components.size(); index++) {
      TileComponent component = components.get(index);
      Area area = component.area(halvings);
      if (canvas.shows(index) && !area.isEmpty()) {
        Rows rows = component.rows(halvings, decoder);
        for (int y = area.top(); y < area.bottom(); y++) {
          Deadline.check();
          canvas.paint(index, rows.next(), component.bits(), area.left(), y);
        }
      }
    }
  }

  private void paintTransformed(BlockDecoder decoder) throws IOException {
    TileComponent luma = components.getFirst();
    Area area = luma.area(halvings);
    List<Rows> rows = new ArrayList<>();
    for (TileComponent component : components.subList(0, 3)) {
      if (!component.area(halvings).equals(area)) {
        throw new IOException("its colour transform joins components of different sizes");
      }
      rows.add(component.rows(halvings, decoder));
    }
    int[][] rgb = new int[3][area.width()];
    for (int y = area.top(); !area.isEmpty() && y < area.bottom(); y++) {
      Deadline.check();
      if (luma.isReversible()) {
        ComponentTransform.reversible(
            rows.get(0).next(), rows.get(1).next(), rows.get(2).next(), rgb);
      } else {
        ComponentTransform.irreversible(
            rows.get(0).next(), rows.get(1).next(), rows.get(2).next(), rgb);
      }
      for (int index = 0; index < 3; index++) {
        canvas.paint(index, rgb[index], components.get(index).bits(), area.left(), y);
      }
    }
  }
}
