package dev.oarlock.core.op;

/** A kernel made ready for inputs of certain types. Several threads may run it at once. */
@FunctionalInterface
public interface Step {
  /** Writes every element of every output. */
  void run(Call call);
}
