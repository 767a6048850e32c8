package dev.oarlock.ops.cpu.micro;

/** A compiled tile. It touches no memory outside the job's segments, whatever the job says. */
@FunctionalInterface
public interface Routine {
  void run(Job job);
}
