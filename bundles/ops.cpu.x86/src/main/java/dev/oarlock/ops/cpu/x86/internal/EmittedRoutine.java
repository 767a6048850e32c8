package dev.oarlock.ops.cpu.x86.internal;

import dev.oarlock.ops.cpu.micro.Job;
import dev.oarlock.ops.cpu.micro.Routine;
import dev.oarlock.ops.cpu.micro.Tile;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;

/** The one door to emitted code. No job passes it before its extents have been checked. */
record EmittedRoutine(Tile tile, int lanes, MemorySegment code, MemorySegment constants)
    implements Routine {
  @Override
  public void run(Job job) {
    job.checkBounds(tile, lanes);
    try {
      Native.call(code, Argument.write(job, constants), 0, 0, 0, 0, 0);
    } finally {
      // The code and the table are unmapped when they can no longer be reached.
      Reference.reachabilityFence(this);
      Reference.reachabilityFence(job);
    }
  }
}
