package dev.oarlock.ops.cpu.internal.fusion;

import dev.oarlock.core.graph.Node;

/** An operator that has a tuned form, for some of its nodes. */
public interface Lowerable {
  /** Hands the node's work to the lowering and returns true, or returns false and does nothing. */
  boolean lower(Node node, Lowering lowering);
}
