package dev.oarlock.train.internal.blocked;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Planning;
import dev.oarlock.ops.cpu.micro.Job;
import java.lang.foreign.MemorySegment;

/** One task's scratch memory, for work that goes over a tensor a cached chunk at a time. */
final class Desk {
  /** A multiple of every vector width, small enough to stay cached from pass to pass. */
  private static final long CHUNK_BYTES = 16 << 10;

  private static final int SPARES = 2;

  final Job job;
  private final MemorySegment scratch;

  @FunctionalInterface
  interface Chunk {
    void visit(long offset, long bytes);
  }

  Desk(Call call, int worker) {
    scratch = call.scratch(worker);
    job = new Job(scratch);
  }

  static void reserve(Planning planning) {
    planning.reserveScratch(Job.ARGUMENT_BYTES + (SPARES + 1) * CHUNK_BYTES);
  }

  static void chunks(MemorySegment whole, Chunk chunk) {
    for (long offset = 0; offset < whole.byteSize(); offset += CHUNK_BYTES) {
      chunk.visit(offset, Math.min(CHUNK_BYTES, whole.byteSize() - offset));
    }
  }

  MemorySegment spare(int index, long bytes) {
    return scratch.asSlice(Job.ARGUMENT_BYTES + index * CHUNK_BYTES, bytes);
  }

  /** One block's vector of each array, as a pass takes them. It lasts until the next call. */
  MemorySegment parameters(int block, int lanes, float[]... byChannel) {
    MemorySegment vectors = spare(SPARES, CHUNK_BYTES);
    for (int at = 0; at < byChannel.length; at++) {
      MemorySegment.copy(
          byChannel[at],
          block * lanes,
          vectors,
          JAVA_FLOAT,
          (long) at * lanes * Float.BYTES,
          lanes);
    }
    return vectors;
  }
}
