package dev.oarlock.program.internal.binary;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.oarlock.core.BadModelException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads pickled dictionaries, lists and strings. It knows no opcode that could call anything. */
final class Pickle {
  static final byte PROTO = (byte) 0x80;
  static final byte BINSTRING = 'T';

  private static final Object MARK = new Object();

  /** A string, and where its opcode starts and its bytes end. */
  static final class Text {
    final byte[] bytes;
    final int start;
    final int end;

    /** Decoded once: a pickle can name one long string many times. */
    private @Nullable String decoded;

    private Text(byte[] bytes, int start, int end) {
      this.bytes = bytes;
      this.start = start;
      this.end = end;
    }

    @Override
    public String toString() {
      if (decoded == null) {
        decoded = new String(bytes, UTF_8);
      }
      return decoded;
    }
  }

  private final ByteBuffer in;
  private final List<Object> stack = new ArrayList<>();
  private final Map<Integer, Object> memo = new HashMap<>();

  private Pickle(byte[] bytes) {
    in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Returns nested {@code Map<String, Object>}, {@code List<Object>} and {@link Text}. */
  static Object read(byte[] bytes) {
    try {
      return new Pickle(bytes).run();
    } catch (BufferUnderflowException e) {
      throw new BadModelException("its pickle is cut short", e);
    }
  }

  private Object run() {
    while (true) {
      int start = in.position();
      byte opcode = in.get();
      switch (opcode) {
        case PROTO -> in.get();
        case '.' -> {
          return top();
        }
        case '(' -> stack.add(MARK);
        case '}' -> stack.add(new HashMap<String, Object>());
        case ']' -> stack.add(new ArrayList<Object>());
        case 'U', 'C' -> pushText(start, Byte.toUnsignedInt(in.get()));
        case BINSTRING, 'B', 'X' -> pushText(start, in.getInt());
        case 'q' -> memo.put(Byte.toUnsignedInt(in.get()), top());
        case 'r' -> memo.put(in.getInt(), top());
        case 'h' -> recall(Byte.toUnsignedInt(in.get()));
        case 'j' -> recall(in.getInt());
        case 'a' -> append(popFrom(stack.size() - 1));
        case 'e' -> append(popMarked());
        case 's' -> put(popFrom(stack.size() - 2));
        case 'u' -> put(popMarked());
        default ->
            throw new BadModelException(
                "it is a pickle of something else than a program (opcode 0x"
                    + HexFormat.of().toHexDigits(opcode)
                    + "); a checkpoint has to be exported first");
      }
    }
  }

  private void pushText(int start, int length) {
    if (length < 0 || length > in.remaining()) {
      throw new BufferUnderflowException();
    }
    byte[] bytes = new byte[length];
    in.get(bytes);
    stack.add(new Text(bytes, start, in.position()));
  }

  private void recall(int key) {
    require(memo.containsKey(key));
    stack.add(memo.get(key));
  }

  private Object top() {
    require(!stack.isEmpty());
    return stack.getLast();
  }

  private List<Object> popMarked() {
    int mark = stack.size() - 1;
    while (mark >= 0 && !MARK.equals(stack.get(mark))) {
      mark--;
    }
    require(mark >= 0);
    return popFrom(mark).stream().skip(1).toList();
  }

  private List<Object> popFrom(int position) {
    require(position >= 0);
    List<Object> tail = stack.subList(position, stack.size());
    List<Object> popped = new ArrayList<>(tail);
    tail.clear();
    return popped;
  }

  @SuppressWarnings("unchecked") // Every list on the stack was made above.
  private void append(List<Object> items) {
    require(top() instanceof List);
    ((List<Object>) top()).addAll(items);
  }

  @SuppressWarnings("unchecked") // Every map on the stack was made above.
  private void put(List<Object> pairs) {
    require(top() instanceof Map && pairs.size() % 2 == 0);
    for (int at = 0; at < pairs.size(); at += 2) {
      require(pairs.get(at) instanceof Text);
      ((Map<String, Object>) top()).put(pairs.get(at).toString(), pairs.get(at + 1));
    }
  }

  private void require(boolean holds) {
    if (!holds) {
      throw new BadModelException("its pickle is damaged at byte " + in.position());
    }
  }
}
