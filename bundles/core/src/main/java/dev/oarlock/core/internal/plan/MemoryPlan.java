package dev.oarlock.core.internal.plan;

import java.util.ArrayList;
import java.util.List;

/** Gives each buffer an offset, reusing the memory of those that nothing reads any more. */
final class MemoryPlan {
  static final int ALIGNMENT = 64;

  /** A stretch of the workspace, in use from one step to another. */
  static final class Buffer {
    final long bytes;
    final int firstStep;
    final List<Buffer> mayReplace;
    int lastStep;
    long offset;

    private Buffer(long bytes, int firstStep, List<Buffer> mayReplace) {
      this.bytes = align(bytes);
      this.firstStep = firstStep;
      this.lastStep = firstStep;
      this.mayReplace = mayReplace;
    }
  }

  private final List<Buffer> buffers = new ArrayList<>();

  static long align(long bytes) {
    return Math.ceilDiv(bytes, ALIGNMENT) * ALIGNMENT;
  }

  /** Buffers must be added in the order of their first steps. */
  Buffer add(long bytes, int firstStep, List<Buffer> mayReplace) {
    Buffer buffer = new Buffer(bytes, firstStep, mayReplace);
    buffers.add(buffer);
    return buffer;
  }

  void removeLast() {
    buffers.removeLast();
  }

  /** Sets the offsets, and returns the bytes that they span. */
  long assign() {
    List<Buffer> live = new ArrayList<>(); // by offset
    long size = 0;
    for (Buffer buffer : buffers) {
      live.removeIf(other -> other.lastStep < buffer.firstStep);
      if (!placeOverInput(buffer, live)) {
        placeInFirstGap(buffer, live);
      }
      size = Math.max(size, buffer.offset + buffer.bytes);
    }
    return size;
  }

  private static boolean placeOverInput(Buffer buffer, List<Buffer> live) {
    for (Buffer input : buffer.mayReplace) {
      if (input.lastStep == buffer.firstStep) {
        buffer.offset = input.offset;
        live.set(live.indexOf(input), buffer);
        return true;
      }
    }
    return false;
  }

  private static void placeInFirstGap(Buffer buffer, List<Buffer> live) {
    int position = 0;
    while (position < live.size() && buffer.offset + buffer.bytes > live.get(position).offset) {
      buffer.offset = live.get(position).offset + live.get(position).bytes;
      position++;
    }
    live.add(position, buffer);
  }
}
