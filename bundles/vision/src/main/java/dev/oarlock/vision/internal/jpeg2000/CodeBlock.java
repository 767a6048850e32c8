package dev.oarlock.vision.internal.jpeg2000;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** The coded passes of one code-block, as the layers bring them. */
final class CodeBlock {
  private static final byte[] NO_BYTES = {};

  /** How many of its subband's top bit-planes are zero all over it. */
  final int zeroPlanes;

  private int lengthBits = 3;
  private int announcedPasses;
  private int passes;
  private byte[] bytes = NO_BYTES;
  private int[] segmentEnds = new int[1];
  private int segments;

  /** Bytes in a packet's body that hold some passes, all of one codeword segment. */
  record Contribution(CodeBlock block, int passes, int length, boolean startsSegment) {}

  CodeBlock(int zeroPlanes) {
    this.zeroPlanes = zeroPlanes;
  }

  /** Reads how many passes a packet adds, and their lengths (B.10.6, B.10.7). */
  void announce(HeaderBits bits, BlockStyle style, List<Contribution> into) throws IOException {
    int end = announcedPasses + passCount(bits);
    while (bits.flag()) {
      lengthBits++;
    }
    while (announcedPasses < end) {
      int first = announcedPasses;
      do {
        announcedPasses++;
      } while (announcedPasses < end && !style.startsSegment(announcedPasses));
      int count = announcedPasses - first;
      int length = bits.number(lengthBits + Integer.SIZE - 1 - Integer.numberOfLeadingZeros(count));
      into.add(new Contribution(this, count, length, style.startsSegment(first)));
    }
  }

  /** Table B.4. */
  private static int passCount(HeaderBits bits) throws IOException {
    if (!bits.flag()) {
      return 1;
    }
    if (!bits.flag()) {
      return 2;
    }
    int more = bits.number(2);
    if (more < 3) {
      return 3 + more;
    }
    more = bits.number(5);
    return more < 31 ? 6 + more : 37 + bits.number(7);
  }

  void append(Contribution added, Fields body) throws IOException {
    body.require(added.length);
    int start = length();
    int end = start + added.length;
    if (end > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(end, start + start / 2));
    }
    body.read(bytes, start, added.length);
    if (added.startsSegment && segments++ == segmentEnds.length) {
      segmentEnds = Arrays.copyOf(segmentEnds, 2 * segments);
    }
    segmentEnds[segments - 1] = end;
    passes += added.passes;
  }

  /** How many passes have arrived whole. */
  int passes() {
    return passes;
  }

  byte[] bytes() {
    return bytes;
  }

  int length() {
    return segmentEnd(segments - 1);
  }

  /** Where a codeword segment ends in the bytes, and so where the next one starts. */
  int segmentEnd(int segment) {
    return segment < 0 ? 0 : segmentEnds[segment];
  }
}
