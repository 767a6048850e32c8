package dev.oarlock.master.recordio;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.OarlockException;
import dev.oarlock.core.io.AtomicFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Reads and writes RecordIO: a run of chunks, each with a checksum and some records of any bytes.
 * Damage is a {@link BadInputException} that names the file and the chunk.
 */
public final class RecordIo {
  /** The most that a chunk may hold, stored or decompressed. */
  public static final int MAX_CHUNK_BYTES = 1 << 30;

  private static final int FULL_CHUNK_BYTES = 32 << 20;

  private RecordIo() {}

  /** Hands each record to the consumer, holding one chunk in memory at a time. */
  public static void read(Path file, Consumer<byte[]> consumer) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      for (int index = 0; channel.position() < channel.size(); index++) {
        readChunk(file, index, channel).forEach(consumer);
      }
    }
  }

  /** The records of the chunk that begins at the offset. The index is for messages. */
  public static List<byte[]> readChunk(Path file, int index, long offset) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      return readChunk(file, index, channel.position(offset));
    }
  }

  private static List<byte[]> readChunk(Path file, int index, FileChannel channel)
      throws IOException {
    long offset = channel.position();
    try {
      return Chunks.read(channel);
    } catch (OarlockException e) {
      throw e.at(file + ", chunk " + index + " at byte " + offset);
    }
  }

  /**
   * Writes a file whole or not at all.
   *
   * @param recordsPerChunk a chunk is the least that a master hands out, so keep it to seconds or
   *     minutes of work; one is also ended before it passes 32 MiB
   */
  public static void write(
      Path file,
      Iterable<byte[]> records,
      HeaderOrder order,
      Compressor compressor,
      int recordsPerChunk)
      throws IOException {
    if (recordsPerChunk < 1) {
      throw new BadInputException("a chunk needs 1 record or more, not " + recordsPerChunk);
    }
    AtomicFiles.write(Map.of(file, out -> write(out, records, order, compressor, recordsPerChunk)));
  }

  private static void write(
      OutputStream out,
      Iterable<byte[]> records,
      HeaderOrder order,
      Compressor compressor,
      int recordsPerChunk)
      throws IOException {
    List<byte[]> chunk = new ArrayList<>();
    long bytes = 0;
    for (byte[] record : records) {
      if (record.length > MAX_CHUNK_BYTES - Integer.BYTES) {
        throw Chunks.tooLarge();
      }
      bytes += Integer.BYTES + (long) record.length;
      if (chunk.size() == recordsPerChunk || (bytes > FULL_CHUNK_BYTES && !chunk.isEmpty())) {
        Chunks.write(chunk, order, compressor, out);
        chunk.clear();
        bytes = Integer.BYTES + (long) record.length;
      }
      // The caller may fill the same array again.
      chunk.add(record.clone());
    }
    if (!chunk.isEmpty()) {
      Chunks.write(chunk, order, compressor, out);
    }
  }
}
