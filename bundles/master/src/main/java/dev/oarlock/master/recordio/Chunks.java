package dev.oarlock.master.recordio;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.LimitExceededException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.snappy.FramedSnappyCompressorInputStream;
import org.apache.commons.compress.compressors.snappy.FramedSnappyCompressorOutputStream;
import org.apache.commons.compress.compressors.snappy.SnappyCompressorOutputStream;

/** One chunk to and from its bytes. */
final class Chunks {
  /** The compressors by their number in a header. */
  private static final List<Compressor> COMPRESSORS =
      List.of(Compressor.NONE, Compressor.SNAPPY, Compressor.GZIP);

  private static final int SNAPPY_WINDOW = 1 << 15;

  private Chunks() {}

  /** Reads the chunk at the channel's position, and leaves that at the next one. */
  static List<byte[]> read(FileChannel file) throws IOException {
    InputStream in = Channels.newInputStream(file);
    Header header = Header.parse(in.readNBytes(Header.BYTES));
    long left = file.size() - file.position();
    if (header.length() > left) {
      throw new BadInputException(
          "it is cut short: it needs " + header.length() + " bytes, but " + left + " remain");
    }
    if (header.length() > RecordIo.MAX_CHUNK_BYTES) {
      throw tooLarge();
    }
    byte[] body = in.readNBytes((int) header.length());
    if (checksum(body) != header.checksum()) {
      throw new BadInputException(
          "its checksum is %08x, but its header says %08x"
              .formatted(checksum(body), header.checksum()));
    }
    try (InputStream plain = decompressing(body, header.compressor())) {
      List<byte[]> records = records(plain);
      if (records.size() != header.records()) {
        throw new BadInputException(
            "it holds " + records.size() + " records, but its header says " + header.records());
      }
      return records;
    } catch (IOException | IllegalArgumentException e) {
      throw new BadInputException("its records are damaged: " + e.getMessage(), e);
    }
  }

  private static InputStream decompressing(byte[] body, int compressor) throws IOException {
    if (compressor < 0 || compressor >= COMPRESSORS.size()) {
      throw new BadInputException(
          "its compressor is " + compressor + ", but only 0, 1 and 2 are known");
    }
    InputStream stored = new ByteArrayInputStream(body);
    return switch (COMPRESSORS.get(compressor)) {
      case NONE -> stored;
      // Go's encoder refers back across a whole frame, twice as far as this reader expects.
      case SNAPPY ->
          new BufferedInputStream(
              new FramedSnappyCompressorInputStream(
                  stored,
                  2 * SNAPPY_WINDOW,
                  org.apache.commons.compress.compressors.snappy.FramedSnappyDialect.STANDARD));
      case GZIP -> new BufferedInputStream(new GZIPInputStream(stored));
    };
  }

  private static List<byte[]> records(InputStream plain) throws IOException {
    List<byte[]> records = new ArrayList<>();
    long total = 0;
    while (true) {
      byte[] prefix = plain.readNBytes(Integer.BYTES);
      if (prefix.length == 0) {
        return records;
      }
      if (prefix.length < Integer.BYTES) {
        throw new EOFException("the length of record " + records.size() + " is cut short");
      }
      long length = Integer.toUnsignedLong(littleEndian(prefix).getInt());
      total += Integer.BYTES + length;
      if (total > RecordIo.MAX_CHUNK_BYTES) {
        throw tooLarge();
      }
      byte[] record = plain.readNBytes((int) length);
      if (record.length < length) {
        throw new EOFException("record " + records.size() + " is cut short");
      }
      records.add(record);
    }
  }

  static void write(
      List<byte[]> records, HeaderOrder order, Compressor compressor, OutputStream out)
      throws IOException {
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    try (OutputStream plain = compressing(stored, compressor)) {
      for (byte[] record : records) {
        plain.write(littleEndian(new byte[Integer.BYTES]).putInt(record.length).array());
        plain.write(record);
      }
    }
    byte[] body = stored.toByteArray();
    if (body.length > RecordIo.MAX_CHUNK_BYTES) {
      throw tooLarge();
    }
    out.write(
        new Header(checksum(body), COMPRESSORS.indexOf(compressor), body.length, records.size())
            .toBytes(order));
    out.write(body);
  }

  private static OutputStream compressing(OutputStream stored, Compressor compressor)
      throws IOException {
    return switch (compressor) {
      case NONE -> stored;
      case SNAPPY ->
          new FramedSnappyCompressorOutputStream(
              stored,
              SnappyCompressorOutputStream.createParameterBuilder(SNAPPY_WINDOW)
                  .tunedForSpeed()
                  .build());
      case GZIP -> new BufferedOutputStream(new GZIPOutputStream(stored));
    };
  }

  static LimitExceededException tooLarge() {
    return new LimitExceededException(
        "a chunk may hold " + RecordIo.MAX_CHUNK_BYTES + " bytes at most");
  }

  private static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static int checksum(byte[] body) {
    CRC32 crc = new CRC32();
    crc.update(body);
    return (int) crc.getValue();
  }
}
