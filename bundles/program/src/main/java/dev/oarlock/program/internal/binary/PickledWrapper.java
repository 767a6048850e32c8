package dev.oarlock.program.internal.binary;

import dev.oarlock.core.BadModelException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * The dictionary in which Paddle of 2017 kept a program and the names of its inputs and outputs.
 */
final class PickledWrapper {
  private final byte[] file;
  private final Pickle.Text program;
  private final List<String> feeds;
  private final List<String> fetches;

  PickledWrapper(byte[] file) {
    this.file = file.clone();
    if (!(Pickle.read(file) instanceof Map<?, ?> entries)
        || !(entries.get("program_desc_str") instanceof Pickle.Text text)) {
      throw new BadModelException(
          "it is a pickle without a program; a checkpoint has to be exported first");
    }
    program = text;
    feeds = names(entries, "feed_var_names");
    fetches = names(entries, "fetch_var_names");
  }

  static boolean recognises(byte[] start) {
    return start.length > 0 && start[0] == Pickle.PROTO;
  }

  private static List<String> names(Map<?, ?> entries, String key) {
    if (entries.get(key) instanceof List<?> list
        && list.stream().allMatch(Pickle.Text.class::isInstance)) {
      return list.stream().map(Object::toString).toList();
    }
    throw new BadModelException("its pickle has no list of names under " + key);
  }

  byte[] program() {
    return program.bytes;
  }

  List<String> feeds() {
    return feeds;
  }

  List<String> fetches() {
    return fetches;
  }

  /** The file with another program in the place of its own. */
  byte[] around(byte[] newProgram) {
    if (Arrays.equals(newProgram, program.bytes)) {
      return file.clone();
    }
    int after = file.length - program.end;
    return ByteBuffer.allocate(program.start + 5 + newProgram.length + after)
        .order(ByteOrder.LITTLE_ENDIAN)
        .put(file, 0, program.start)
        .put(Pickle.BINSTRING)
        .putInt(newProgram.length)
        .put(newProgram)
        .put(file, program.end, after)
        .array();
  }
}
