package dev.oarlock.master.recordio;

import dev.oarlock.core.BadInputException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;

/** The five little-endian words before each chunk. */
record Header(int checksum, int compressor, long length, long records) {
  static final int BYTES = 20;
  private static final int MAGIC = 0x01020304;
  private static final int LAST_COMPRESSOR = 2;

  static Header parse(byte[] bytes) {
    IntBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
    if (bytes.length < BYTES) {
      throw new BadInputException("the file ends inside its header");
    }
    if (words.get(0) != MAGIC) {
      throw new BadInputException(
          "it begins with %08x, but RecordIO has %08x".formatted(words.get(0), MAGIC));
    }
    // Go's order has the length here, which is 4 at least; C++'s has the compressor.
    return unsigned(words, 3) <= LAST_COMPRESSOR
        ? new Header(words.get(2), words.get(3), unsigned(words, 4), unsigned(words, 1))
        : new Header(words.get(1), words.get(2), unsigned(words, 3), unsigned(words, 4));
  }

  private static long unsigned(IntBuffer words, int index) {
    return Integer.toUnsignedLong(words.get(index));
  }

  byte[] toBytes(HeaderOrder order) {
    ByteBuffer bytes = ByteBuffer.allocate(BYTES).order(ByteOrder.LITTLE_ENDIAN);
    bytes
        .asIntBuffer()
        .put(
            switch (order) {
              case GO -> new int[] {MAGIC, checksum, compressor, (int) length, (int) records};
              case CPP -> new int[] {MAGIC, (int) records, checksum, compressor, (int) length};
            });
    return bytes.array();
  }
}
