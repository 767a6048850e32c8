package dev.oarlock.core.internal.plan;

/** Ends a segment: a node wants to read a value that the segment itself computes. */
final class NotYetKnown extends RuntimeException {
  private static final long serialVersionUID = 1;

  NotYetKnown() {
    super("a value is not yet known", null, false, false);
  }
}
