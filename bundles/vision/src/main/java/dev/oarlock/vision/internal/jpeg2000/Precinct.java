package dev.oarlock.vision.internal.jpeg2000;

import dev.oarlock.vision.shared.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The code-blocks of one region of a resolution. Each layer has one packet for them (B.9). */
final class Precinct {
  private static final int SOP = 0xFF91;
  private static final int SOP_BYTES = 6;
  private static final int EPH = 0xFF92;

  /** A subband has at most 37 bit-planes, and a region of interest adds at most 255. */
  private static final int MOST_PLANES = 37 + 255;

  /** Its code-blocks in one subband, with the layer and the bit-plane at which each begins. */
  private record Part(Subband band, Area blocks, TagTree firstLayers, TagTree zeroPlanes) {}

  private final int component;
  private final Resolution resolution;
  private final int column;
  private final int row;
  private final long position;
  private @Nullable List<Part> parts;
  private int nextLayer;

  Precinct(int component, Resolution resolution, int column, int row, long position) {
    this.component = component;
    this.resolution = resolution;
    this.column = column;
    this.row = row;
    this.position = position;
  }

  int component() {
    return component;
  }

  int resolution() {
    return resolution.number();
  }

  /** Grows as its corner comes later in a scan of the reference grid. */
  long position() {
    return position;
  }

  int nextLayer() {
    return nextLayer;
  }

  /**
   * Reads the next layer's packet.
   *
   * @param headers the same as the body, unless the headers are packed elsewhere
   * @param wanted whether its blocks will be decoded
   */
  void readPacket(Fields headers, Fields body, boolean wanted) throws IOException {
    if (body.startsWith(SOP)) {
      body.skip(SOP_BYTES);
    }
    List<CodeBlock.Contribution> contributions = new ArrayList<>();
    HeaderBits bits = new HeaderBits(headers);
    if (bits.flag()) {
      for (Part part : parts()) {
        readHeader(part, bits, contributions);
      }
    }
    bits.finish();
    if (headers.startsWith(EPH)) {
      headers.skip(2);
    }
    for (CodeBlock.Contribution contribution : contributions) {
      if (wanted) {
        contribution.block().append(contribution, body);
      } else {
        body.skip(contribution.length());
      }
    }
    nextLayer++;
  }

  private void readHeader(Part part, HeaderBits bits, List<CodeBlock.Contribution> into)
      throws IOException {
    for (int y = 0; y < part.blocks.height(); y++) {
      Deadline.check();
      CodeBlock[] blocks = part.band.blockRow(part.blocks.top() + y);
      int first = part.blocks.left() - part.band.firstBlockColumn();
      for (int x = 0; x < part.blocks.width(); x++) {
        if (blocks[first + x] == null) {
          if (part.firstLayers.read(x, y, nextLayer + 1, bits) > nextLayer) {
            continue;
          }
          blocks[first + x] = new CodeBlock(part.zeroPlanes.read(x, y, MOST_PLANES, bits));
        } else if (!bits.flag()) {
          continue;
        }
        blocks[first + x].announce(bits, resolution.style().blockStyle(), into);
      }
    }
  }

  /** Made at first need, so that a header alone cannot claim the memory. */
  private List<Part> parts() {
    if (parts == null) {
      parts = new ArrayList<>();
      for (Subband band : resolution.bands()) {
        Area blocks = band.blocksOfPrecinct(column, row);
        if (!blocks.isEmpty()) {
          parts.add(
              new Part(
                  band,
                  blocks,
                  new TagTree(blocks.width(), blocks.height()),
                  new TagTree(blocks.width(), blocks.height())));
        }
      }
    }
    return parts;
  }
}
