package dev.oarlock.server.internal.http;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.oarlock.core.io.AtomicFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A body as it was sent. It is taken in before it waits for anything, so a slow client holds only
 * its own bytes: in memory while the server has some to spare, and else in a file with no name.
 */
final class Spool implements AutoCloseable {
  private static final int PIECE_BYTES = 1 << 16;

  /** So many pieces are a request's own, and so a small one never needs the disk. */
  private static final int OWN_PIECES = 2;

  /** The memory that all spools share, and the folder for what does not fit in it. */
  static final class Store {
    private final Deque<byte[]> idle = new ArrayDeque<>();
    private final Path folder;
    private int free;

    Store(int bytes, Path folder) {
      free = bytes / PIECE_BYTES;
      this.folder = folder;
    }

    private synchronized Optional<byte[]> take() {
      if (free == 0) {
        return Optional.empty();
      }
      free--;
      return Optional.of(idle.isEmpty() ? new byte[PIECE_BYTES] : idle.pop());
    }

    private synchronized void giveBack(List<byte[]> pieces) {
      pieces.forEach(idle::push);
      free += pieces.size();
    }
  }

  private final Store store;
  private final List<InputStream> pieces = new ArrayList<>();
  private final List<byte[]> borrowed = new ArrayList<>();
  private @Nullable FileChannel file;
  private long size;

  Spool(Store store) {
    this.store = store;
  }

  /** Reads to the end. The length is -1 where it is not known. */
  void fill(InputStream in, long length, int limit) throws IOException {
    byte[] piece;
    int count;
    byte[] forFile = null;
    do {
      piece = forFile != null ? forFile : nextPiece(length).orElse(null);
      if (piece == null) {
        piece = forFile = new byte[PIECE_BYTES];
      }
      count = in.readNBytes(piece, 0, piece.length);
      size += count;
      if (size > limit) {
        throw Body.tooLarge(limit);
      }
      if (forFile == null) {
        pieces.add(new ByteArrayInputStream(piece, 0, count));
      } else {
        append(piece, count);
      }
    } while (count == piece.length);
  }

  private Optional<byte[]> nextPiece(long length) {
    if (pieces.size() < OWN_PIECES) {
      // One byte more than is left, so that the end is seen.
      return Optional.of(
          new byte[length < 0 ? PIECE_BYTES : Math.clamp(length - size + 1, 1, PIECE_BYTES)]);
    }
    Optional<byte[]> piece = store.take();
    piece.ifPresent(borrowed::add);
    return piece;
  }

  private void append(byte[] piece, int count) {
    try {
      if (file == null) {
        Path path = Files.createTempFile(store.folder, "oarlock-", ".body");
        file = FileChannel.open(path, READ, WRITE, DELETE_ON_CLOSE);
      }
      Channels.newOutputStream(file).write(piece, 0, count);
    } catch (IOException e) {
      throw new HttpError(
          507,
          "cannot keep the body in the temporary folder %s: %s; try again when fewer uploads wait"
              .formatted(store.folder, AtomicFiles.reason(e)));
    }
  }

  long size() {
    return size;
  }

  /** Once. */
  InputStream read() throws IOException {
    if (file != null) {
      pieces.add(Channels.newInputStream(file.position(0)));
    }
    return new SequenceInputStream(Collections.enumeration(pieces));
  }

  /** Closing it again does nothing. */
  @Override
  public void close() {
    store.giveBack(borrowed);
    borrowed.clear();
    pieces.clear();
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException _) {
      // Nothing in it is needed any more.
    }
  }
}
