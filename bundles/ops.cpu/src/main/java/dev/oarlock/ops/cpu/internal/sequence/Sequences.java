package dev.oarlock.ops.cpu.internal.sequence;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.TensorType;
import java.util.List;

/** The rows of a LoD tensor. */
final class Sequences {
  private Sequences() {}

  /** Where each sequence begins, and last where they end. */
  static List<Integer> starts(TensorType type) {
    if (type.lod().isEmpty()) {
      throw new BadInputException(
          "found " + type + " without sequence offsets; give them with --lod or withLod");
    }
    return type.lod().getLast();
  }
}
