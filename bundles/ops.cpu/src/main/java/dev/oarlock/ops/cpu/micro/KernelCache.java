package dev.oarlock.ops.cpu.micro;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * A folder of emitted code and packed weights, which spares a later process their making. A file
 * holds its whole key, its content and the content's checksum. So one that is another's, cut short
 * or damaged is merely missed, as all are where the folder cannot be used.
 */
public final class KernelCache {
  /** The one that the launcher names. A library keeps none. */
  public static final KernelCache OF_PROCESS =
      new KernelCache(
          System.getProperty("oarlock.kernels.cache"),
          System.getProperty("oarlock.kernels.build"),
          256 << 20);

  private static final String SUFFIX = ".v1";

  /** Each file counts as at least this, which bounds their number too. */
  private static final long LEAST_BYTES = 32 << 10;

  /** So much of each part of a key decides its file's name. */
  private static final long NAMING_BYTES = 16 << 10;

  /** An array of floats cannot be a buffer, so it is copied, this much at a time. */
  private static final long PIECE_BYTES = 256 << 10;

  private final @Nullable Path folder;
  private final String build;
  private final long limit;
  private long written;

  /**
   * It is off unless it has both a folder and a build.
   *
   * @param build tells the code that fills it from any other
   * @param limit how many bytes it keeps of earlier processes', and how many it adds to those
   */
  public KernelCache(@Nullable String folder, @Nullable String build, long limit) {
    this.folder = folder == null || build == null ? null : pathOf(folder);
    this.build = Objects.requireNonNullElse(build, "");
    this.limit = limit;
  }

  /** On Windows, a name outside the code page reaches Java with question marks. */
  private static @Nullable Path pathOf(String folder) {
    try {
      return Path.of(folder);
    } catch (InvalidPathException _) {
      return null;
    }
  }

  /** Whether it keeps anything, so that a key is worth making. */
  public boolean isOn() {
    return folder != null;
  }

  /** The bytes that were kept under this description, or else new ones, which it keeps. */
  public byte[] bytes(String description, Supplier<byte[]> maker) {
    Optional<Entry> entry = entry(description);
    byte[][] found = new byte[1][];
    if (entry.isPresent() && entry.get().read(content -> found[0] = content.toArray(JAVA_BYTE))) {
      return found[0];
    }
    byte[] made = maker.get();
    entry.ifPresent(it -> it.write(MemorySegment.ofArray(made)));
    return made;
  }

  /** The place for what follows from a description and some data; empty if it has no room. */
  public Optional<Entry> entry(String description, MemorySegment... data) {
    if (folder == null) {
      return Optional.empty();
    }
    StringBuilder text = new StringBuilder(build).append(' ').append(description);
    long bytes = 0;
    for (MemorySegment part : data) {
      text.append(' ').append(part.byteSize());
      bytes += part.byteSize();
    }
    if (bytes > limit / 2) {
      return Optional.empty();
    }
    List<MemorySegment> key = new ArrayList<>(List.of(data));
    key.addFirst(MemorySegment.ofArray(text.append('\n').toString().getBytes(UTF_8)));
    List<MemorySegment> starts =
        key.stream().map(part -> part.asSlice(0, Math.min(NAMING_BYTES, part.byteSize()))).toList();
    Path file = folder.resolve(Integer.toHexString(checksum(starts)) + SUFFIX);
    return Optional.of(new Entry(file, key));
  }

  /** One file. */
  public final class Entry {
    private final Path file;
    private final List<MemorySegment> key;

    private Entry(Path file, List<MemorySegment> key) {
      this.file = file;
      this.key = key;
    }

    /** Lends the content to a reader, and tells whether there is any. */
    public boolean read(Consumer<MemorySegment> reader) {
      try (FileChannel channel = FileChannel.open(file);
          Arena arena = Arena.ofConfined()) {
        MemorySegment rest = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), arena);
        for (MemorySegment part : key) {
          if (rest.byteSize() < part.byteSize() + Integer.BYTES
              || rest.asSlice(0, part.byteSize()).mismatch(part) >= 0) {
            return false;
          }
          rest = rest.asSlice(part.byteSize());
        }
        MemorySegment content = rest.asSlice(Integer.BYTES);
        if (rest.get(JAVA_INT_UNALIGNED, 0) != checksum(List.of(content))) {
          return false;
        }
        reader.accept(content);
        return true;
      } catch (IOException _) {
        return false;
      }
    }

    /** It does not wait for the disk: what a crash leaves of the file fails its checksum. */
    public void write(MemorySegment content) {
      long keyBytes = key.stream().mapToLong(MemorySegment::byteSize).sum();
      Path draft = file.resolveSibling(ThreadLocalRandom.current().nextLong() + "-draft" + SUFFIX);
      try {
        if (makeRoom(keyBytes + Integer.BYTES + content.byteSize())) {
          List<MemorySegment> parts = new ArrayList<>(key);
          parts.add(MemorySegment.ofArray(new int[] {checksum(List.of(content))}));
          parts.add(content);
          try (FileChannel channel = FileChannel.open(draft, CREATE_NEW, WRITE)) {
            for (MemorySegment piece : pieces(parts)) {
              for (ByteBuffer bytes = buffer(piece); bytes.hasRemaining(); ) {
                channel.write(bytes);
              }
            }
          }
          Files.move(draft, file, ATOMIC_MOVE);
        }
      } catch (IOException _) {
        var _ = draft.toFile().delete();
      }
    }
  }

  private synchronized boolean makeRoom(long bytes) throws IOException {
    boolean isFirst = written == 0;
    written += Math.max(bytes, LEAST_BYTES);
    if (isFirst) {
      dropOldest(Files.createDirectories(Objects.requireNonNull(folder)));
    }
    return written <= limit;
  }

  private void dropOldest(Path from) {
    record Dated(File file, long time) {}
    File[] files = from.toFile().listFiles((_, name) -> name.endsWith(SUFFIX));
    List<Dated> dated = new ArrayList<>();
    for (File file : Objects.requireNonNullElse(files, new File[0])) {
      dated.add(new Dated(file, file.lastModified()));
    }
    dated.sort(Comparator.comparingLong(Dated::time));
    long kept = 0;
    for (Dated entry : dated.reversed()) {
      kept += Math.max(entry.file.length(), LEAST_BYTES);
      if (kept > limit) {
        var _ = entry.file.delete();
      }
    }
  }

  private static int checksum(List<MemorySegment> parts) {
    CRC32C checksum = new CRC32C();
    for (MemorySegment piece : pieces(parts)) {
      checksum.update(buffer(piece));
    }
    return (int) checksum.getValue();
  }

  private static List<MemorySegment> pieces(List<MemorySegment> parts) {
    List<MemorySegment> pieces = new ArrayList<>();
    for (MemorySegment part : parts) {
      for (long at = 0; at < part.byteSize(); at += PIECE_BYTES) {
        pieces.add(part.asSlice(at, Math.min(PIECE_BYTES, part.byteSize() - at)));
      }
    }
    return pieces;
  }

  private static ByteBuffer buffer(MemorySegment piece) {
    return piece.isNative() ? piece.asByteBuffer() : ByteBuffer.wrap(piece.toArray(JAVA_BYTE));
  }
}
