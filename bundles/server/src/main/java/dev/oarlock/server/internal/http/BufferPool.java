package dev.oarlock.server.internal.http;

import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/**
 * Memory for large bodies, used again and again. Fresh arrays of megabytes would have to be zeroed,
 * and make the heap grow to many times what is in use.
 */
final class BufferPool {
  private final long mostIdleBytes;
  private final Deque<MemorySegment> idle = new ArrayDeque<>();
  private long idleBytes;

  BufferPool(long mostIdleBytes) {
    this.mostIdleBytes = mostIdleBytes;
  }

  /** At least so many bytes, aligned for any type, with whatever they held before. */
  MemorySegment borrow(long bytes) {
    // Rounded up to one of four sizes for each power of two, so that similar requests share
    // buffers.
    long step = Math.max(Long.BYTES, Long.highestOneBit(bytes) / 4);
    long size = Math.ceilDiv(bytes, step) * step;
    return takeIdle(size)
        .orElseGet(() -> MemorySegment.ofArray(new long[(int) (size / Long.BYTES)]));
  }

  private synchronized Optional<MemorySegment> takeIdle(long size) {
    Optional<MemorySegment> found =
        idle.stream().filter(buffer -> buffer.byteSize() == size).findFirst();
    if (found.isPresent()) {
      idle.remove(found.get());
      idleBytes -= size;
    }
    return found;
  }

  synchronized void giveBack(MemorySegment buffer) {
    idle.addFirst(buffer);
    idleBytes += buffer.byteSize();
    while (idleBytes > mostIdleBytes) {
      idleBytes -= idle.removeLast().byteSize();
    }
  }
}
