package dev.oarlock.vision.internal.tiff;

import static dev.oarlock.vision.internal.decode.JpegSegment.EOI;
import static dev.oarlock.vision.internal.decode.JpegSegment.SOI;
import static dev.oarlock.vision.internal.decode.JpegSegment.SOS;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import dev.oarlock.vision.internal.decode.Decoded;
import dev.oarlock.vision.internal.decode.FileBytes;
import dev.oarlock.vision.internal.decode.Jpeg;
import dev.oarlock.vision.internal.decode.JpegSegment;
import dev.oarlock.vision.internal.decode.TiffDirectory;
import dev.oarlock.vision.shared.PageLimits;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;

/**
 * Compression 6, which TIFF withdrew in 1995 and office scanners still write, each in its own way.
 * The JPEG's header may be in each strip, in the first, behind a tag of its own, or nowhere but in
 * tags of tables. Each strip is made into a JPEG that stands alone.
 */
record OldJpeg(FileBytes file, TiffDirectory tags, Strips strips, PageLimits limits) {
  private static final int SOF0 = 0xC0;
  private static final int DQT = 0xDB;
  private static final int DRI = 0xDD;
  private static final int RESTART_INTERVAL = 515;
  private static final int MOST_COMPONENTS = 4;
  private static final int CODE_LENGTHS = 16;

  Decoded decode() throws IOException {
    Decoded page = decodeStrips();
    if (tags.number(TIFF.TAG_PHOTOMETRIC_INTERPRETATION, 1) == 0) { // White is zero.
      byte[] bgr = page.pixels().bgr();
      for (int at = 0; at < bgr.length; at++) {
        bgr[at] = (byte) ~bgr[at];
      }
    }
    return page;
  }

  private Decoded decodeStrips() throws IOException {
    Optional<byte[]> whole = wholePicture();
    if (whole.isPresent()) {
      return strips.fitted(Jpeg.decode(whole.get(), limits));
    }
    List<JpegSegment> header = header();
    return strips.decode(
        (data, width, rows) -> Jpeg.decode(standingAlone(data, header, width, rows), limits));
  }

  /** The page as JPEG streams, from the top. */
  List<byte[]> streams() throws IOException {
    Optional<byte[]> whole = wholePicture();
    if (whole.isPresent()) {
      return List.of(whole.get());
    }
    List<JpegSegment> header = header();
    return strips.each((data, width, rows) -> standingAlone(data, header, width, rows));
  }

  /** Where the interchange stream is one, the strips are often wrong. */
  private Optional<byte[]> wholePicture() throws IOException {
    boolean noStrips = strips.data(0).length == 0;
    byte[] interchange = interchangeStream(noStrips);
    List<JpegSegment> stated = JpegSegment.of(interchange);
    return Optional.of(interchange)
        .filter(_ -> has(stated, SOS) && (noStrips || endsWithData(stated)));
  }

  private List<JpegSegment> header() throws IOException {
    byte[] first = strips.data(0);
    if (startsWith(first, SOI)
        && JpegSegment.of(first).stream().anyMatch(JpegSegment::startsFrame)) {
      return upToScan(JpegSegment.of(first));
    }
    List<JpegSegment> stated = JpegSegment.of(interchangeStream(first.length == 0));
    return stated.stream().anyMatch(JpegSegment::startsFrame)
        ? upToScan(stated)
        : JpegSegment.of(headerFromTags());
  }

  private byte[] interchangeStream(boolean toTheEnd) throws IOException {
    long at = tags.number(TIFF.TAG_JPEG_INTERCHANGE_FORMAT, 0);
    long length = tags.number(TIFF.TAG_JPEG_INTERCHANGE_FORMAT_LENGTH, 0);
    if (!startsWith(file.readUpTo(at, 2), SOI)) {
      return new byte[0];
    }
    if (length > 0 && !toTheEnd) {
      return file.readUpTo(at, length);
    }
    long strip = tags.number(TIFF.TAG_STRIP_OFFSETS, 0);
    return file.readUpTo(at, (strip > at && !toTheEnd ? strip : file.length()) - at);
  }

  private static boolean endsWithData(List<JpegSegment> segments) {
    JpegSegment last = segments.getLast();
    return last.marker() == EOI && last.start() > segments.get(segments.size() - 2).end();
  }

  private static List<JpegSegment> upToScan(List<JpegSegment> segments) {
    int tables = (int) segments.stream().takeWhile(segment -> segment.marker() != SOS).count();
    return segments.subList(0, Math.min(segments.size(), tables + 1)).stream()
        .filter(segment -> segment.marker() != EOI)
        .toList();
  }

  private byte[] standingAlone(byte[] strip, List<JpegSegment> header, int width, int rows)
      throws IOException {
    boolean hasMarkers = startsWith(strip, SOI) || startsWith(strip, SOS);
    List<JpegSegment> own = hasMarkers ? upToScan(JpegSegment.of(strip)) : List.of();
    List<JpegSegment> segments = own.stream().anyMatch(JpegSegment::startsFrame) ? own : header;
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes(new byte[] {(byte) 0xFF, (byte) SOI});
    int interval = (int) tags.number(RESTART_INTERVAL, 0);
    if (interval > 0) { // The header's own, if it has one, comes later and wins.
      JpegSegment.write(out, DRI, new byte[] {(byte) (interval >> 8), (byte) interval});
    }
    byte[] frame = {};
    for (JpegSegment segment : segments) {
      byte[] data = segment.data();
      if (segment.startsFrame() && data.length > 5) {
        frame = ByteBuffer.wrap(data).putChar(1, (char) rows).putChar(3, (char) width).array();
      }
      if (segment.marker() != SOS) {
        JpegSegment.write(out, segment.marker(), data);
      }
    }
    List<JpegSegment> scanning = has(own, SOS) ? own : segments;
    JpegSegment.write(out, SOS, has(scanning, SOS) ? scanning.getLast().data() : scan(frame));
    writeCodedData(strip, own.isEmpty() ? 0 : own.getLast().end(), out);
    return out.toByteArray();
  }

  /** Restart markers are numbered anew from the strip's start, where there must be none. */
  private static void writeCodedData(byte[] strip, int from, ByteArrayOutputStream out) {
    int start = from;
    int restarts = 0;
    for (int at = from; at + 1 < strip.length; at++) {
      if (strip[at] == (byte) 0xFF && JpegSegment.isRestart(strip[at + 1] & 255)) {
        if (at == from) {
          start += 2;
        } else {
          strip[at + 1] = (byte) (JpegSegment.RST0 + restarts++ % 8);
        }
      }
    }
    out.write(strip, start, strip.length - start);
  }

  /** One scan of all the components, with one pair of tables for luma and one for the rest. */
  private static byte[] scan(byte[] frame) {
    int components = Math.max(0, frame.length - 6) / 3;
    ByteBuffer scan = ByteBuffer.allocate(4 + 2 * components).put((byte) components);
    for (int index = 0; index < components; index++) {
      scan.put(frame[6 + 3 * index]).put((byte) (0x11 * Math.min(1, index)));
    }
    return scan.put((byte) 0).put((byte) 63).array();
  }

  private byte[] headerFromTags() throws IOException {
    int components = Math.clamp(tags.number(TIFF.TAG_SAMPLES_PER_PIXEL, 1), 1, MOST_COMPONENTS);
    long[] sampling = tags.numbers(TIFF.TAG_YCBCR_SUB_SAMPLING);
    int lumaSampling = sampling.length == 2 ? (int) (sampling[0] << 4 | sampling[1]) : 0x22;
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteBuffer frame = ByteBuffer.allocate(6 + 3 * components);
    frame.put((byte) 8).putInt(0).put((byte) components);
    for (int index = 0; index < components; index++) {
      JpegSegment.write(out, DQT, table(index, offset(TIFF.TAG_OLD_JPEG_Q_TABLES, index), 64));
      frame.put((byte) (index + 1));
      frame.put((byte) (index == 0 && components == 3 ? lumaSampling : 0x11)).put((byte) index);
    }
    // Baseline JPEG has room for two pairs of Huffman tables.
    for (int index = 0; index < Math.min(2, components); index++) {
      writeHuffman(out, index, offset(TIFF.TAG_OLD_JPEG_DC_TABLES, index));
      writeHuffman(out, 0x10 | index, offset(TIFF.TAG_OLD_JPEG_AC_TABLES, index));
    }
    JpegSegment.write(out, SOF0, frame.array());
    return out.toByteArray();
  }

  private void writeHuffman(ByteArrayOutputStream out, int id, long at) throws IOException {
    int symbols = 0;
    for (byte count : file.read(at, CODE_LENGTHS).array()) {
      symbols += count & 255;
    }
    JpegSegment.write(out, JpegSegment.DHT, table(id, at, CODE_LENGTHS + symbols));
  }

  private byte[] table(int id, long at, int length) throws IOException {
    return ByteBuffer.allocate(1 + length).put((byte) id).put(file.read(at, length)).array();
  }

  /** A component with no table of its own shares the last. */
  private long offset(int tag, int component) throws IOException {
    long[] offsets = tags.numbers(tag);
    if (offsets.length == 0) {
      throw new IOException("its JPEG tables are missing");
    }
    return offsets[Math.min(component, offsets.length - 1)];
  }

  private static boolean has(List<JpegSegment> segments, int marker) {
    return segments.stream().anyMatch(segment -> segment.marker() == marker);
  }

  private static boolean startsWith(byte[] data, int marker) {
    return data.length > 1 && data[0] == (byte) 0xFF && data[1] == (byte) marker;
  }
}
