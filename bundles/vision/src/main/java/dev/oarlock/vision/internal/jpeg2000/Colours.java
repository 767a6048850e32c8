package dev.oarlock.vision.internal.jpeg2000;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * What the components mean (I.5.3.3 to I.5.3.6). An ICC profile is not applied, as in any other
 * format.
 */
final class Colours {
  private static final int UNSTATED = -1;
  private static final int CMYK = 12;
  private static final int LAB = 14;
  private static final int GREY = 17;
  private static final List<Integer> YCC = List.of(1, 3, 4, 18, 24);

  /** No colour space has more, and each takes a table. */
  private static final int MOST_CHANNELS = 33;

  private static final int COLOUR = 0;
  private static final int OPACITY = 1;
  private static final int PREMULTIPLIED_OPACITY = 2;

  private final List<Grid.Component> components;
  private final int space;
  private final List<Channel> colours = new ArrayList<>();
  private final List<Channel> opacities = new ArrayList<>();
  private final boolean defined;
  private boolean premultiplied;

  Colours(Boxes boxes, List<Grid.Component> components) throws IOException {
    this.components = components;
    space = enumeratedSpace(boxes.find("colr"));
    Optional<Fields> palette = boxes.find("pclr");
    Optional<Fields> mapping = boxes.find("cmap");
    List<Channel> channels =
        palette.isPresent() && mapping.isPresent()
            ? mapped(columns(palette.get()), mapping.get())
            : IntStream.range(0, Math.min(components.size(), MOST_CHANNELS))
                .mapToObj(index -> Channel.scaled(index, components.get(index).depth()))
                .toList();
    Optional<Fields> definitions = boxes.find("cdef");
    if (definitions.isPresent()) {
      define(channels, definitions.get());
    }
    defined = !colours.isEmpty();
    if (!defined) {
      opacities.clear();
      colours.addAll(channels);
    }
  }

  private static int enumeratedSpace(Optional<Fields> box) throws IOException {
    if (box.isEmpty() || box.get().remaining() < 7 || box.get().u8() != 1) {
      return UNSTATED;
    }
    box.get().skip(2);
    return (int) box.get().u32();
  }

  private static byte[][] columns(Fields in) throws IOException {
    int entries = in.u16();
    int[] depths = new int[in.u8()];
    if (entries == 0) {
      throw new IOException("its palette is empty");
    }
    for (int column = 0; column < depths.length; column++) {
      depths[column] = Math.min((in.u8() & 127) + 1, 38);
    }
    in.require((long) entries * depths.length);
    byte[][] columns = new byte[depths.length][entries];
    for (int entry = 0; entry < entries; entry++) {
      for (int column = 0; column < depths.length; column++) {
        long value = 0;
        for (int bit = 0; bit < depths[column]; bit += 8) {
          value = value << 8 | in.u8();
        }
        columns[column][entry] = Channel.level(value, depths[column]);
      }
    }
    return columns;
  }

  private List<Channel> mapped(byte[][] columns, Fields in) throws IOException {
    List<Channel> channels = new ArrayList<>();
    do {
      int component = in.u16();
      boolean throughPalette = in.u8() == 1;
      int column = in.u8();
      if (component >= components.size() || (throughPalette && column >= columns.length)) {
        throw new IOException("its palette refers to a component or column that it lacks");
      }
      int depth = components.get(component).depth();
      channels.add(
          throughPalette
              ? new Channel(component, depth, columns[column])
              : Channel.scaled(component, depth));
    } while (in.remaining() > 0 && channels.size() < MOST_CHANNELS);
    return channels;
  }

  private void define(List<Channel> channels, Fields in) throws IOException {
    Map<Integer, Channel> byColour = new TreeMap<>();
    for (int left = in.u16(); left > 0; left--) {
      int index = in.u16();
      int type = in.u16();
      int colour = in.u16();
      if (index >= channels.size()) {
        continue;
      }
      if (type == COLOUR) {
        byColour.putIfAbsent(colour, channels.get(index));
      } else if (type == OPACITY || type == PREMULTIPLIED_OPACITY) {
        opacities.add(channels.get(index));
        premultiplied = type == PREMULTIPLIED_OPACITY;
      }
    }
    colours.addAll(byColour.values());
  }

  /** 1 for grey, 3 for RGB or 4 for CMYK. Of L*a*b*, the lightness serves as grey. */
  int count() {
    if (colours.size() < 3 || space == GREY || space == LAB) {
      return 1;
    }
    return colours.size() > 3 && (space == CMYK || (defined && space == UNSTATED)) ? 4 : 3;
  }

  /** The first colours, as many as there are. */
  List<Channel> first(int count) {
    return colours.subList(0, Math.min(count, colours.size()));
  }

  /** Where nothing defines the channels, a single one after the colours is taken for it. */
  Optional<Channel> opacity(int colourCount) {
    return !defined && colours.size() == colourCount + 1
        ? Optional.of(colours.getLast())
        : opacities.stream().findFirst();
  }

  boolean isPremultiplied() {
    return premultiplied;
  }

  /** Where nothing says, only luma and chroma are sampled at different rates. */
  boolean isYcc() {
    return YCC.contains(space)
        || (space == UNSTATED
            && components.size() >= 3
            && !components.get(0).isSubsampled()
            && components.get(1).isSubsampled());
  }
}
