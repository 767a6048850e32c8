package dev.oarlock.train.internal.pickle;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.LimitExceededException;
import dev.oarlock.core.OarlockException;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.io.Npy;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import net.razorvine.pickle.IObjectConstructor;
import net.razorvine.pickle.Opcodes;
import net.razorvine.pickle.PickleUtils;
import net.razorvine.pickle.Unpickler;

/**
 * Reads a pickled dictionary of NumPy arrays. It knows the few classes that those need, and no
 * other.
 */
public final class ArrayUnpickler extends Unpickler {
  private static final String NAMES = "StructuredToParameterName@@";
  private static final String PIECES = "UnpackBigParamInfor@@";

  /** An array or an element type: what it was made from, and the state that it was given later. */
  private static final class Built {
    private final Object[] arguments;
    private Object[] state = {};

    Built(Object[] arguments) {
      this.arguments = arguments;
    }
  }

  private ArrayUnpickler() {}

  public static Map<String, Tensor> read(InputStream in) throws IOException {
    try {
      if (!(new ArrayUnpickler().load(in) instanceof Map<?, ?> entries)) {
        throw new BadInputException("it is a pickle, but of no dictionary");
      }
      return tensors(entries);
    } catch (OarlockException e) {
      throw e;
    } catch (RuntimeException | StackOverflowError e) {
      throw new BadInputException("it is damaged, or is no .pdparams file", e);
    } catch (OutOfMemoryError e) {
      throw new LimitExceededException("it is damaged, or the Java heap has no room for it", e);
    }
  }

  @Override
  protected Object dispatch(short code) throws IOException {
    switch (code) {
      case Opcodes.GLOBAL ->
          stack.add(global(PickleUtils.readline(input), PickleUtils.readline(input)));
      case Opcodes.STACK_GLOBAL -> {
        String name = (String) stack.pop();
        stack.add(global((String) stack.pop(), name));
      }
      case Opcodes.BUILD -> {
        Object state = stack.pop();
        if (stack.peek() instanceof Built built) {
          built.state = (Object[]) state;
        }
      }
      case Opcodes.INST -> throw new BadInputException("it is damaged, or is no .pdparams file");
      default -> {
        return super.dispatch(code);
      }
    }
    return NO_RETURN_VALUE;
  }

  private static IObjectConstructor global(String module, String name) {
    return switch (module.replace("._core.", ".core.").replace("__builtin__", "builtins")
        + "."
        + name) {
      case "numpy.core.multiarray._reconstruct", "numpy.ndarray", "numpy.dtype" -> Built::new;
      case "numpy.core.multiarray.scalar" -> _ -> "a number";
      case "collections.OrderedDict" -> _ -> new LinkedHashMap<>();
      case "_codecs.encode" -> arguments -> ((String) arguments[0]).getBytes(ISO_8859_1);
      case "builtins.bytes" -> _ -> new byte[0];
      // A tensor outside a layer's state is the pair of its name and its array.
      case "builtins.tuple" -> arguments -> ((Object[]) arguments[0])[1];
      default ->
          throw new BadInputException(
              "it refers to " + module + "." + name + ", where only arrays are expected");
    };
  }

  private static Map<String, Tensor> tensors(Map<?, ?> entries) throws IOException {
    Map<String, Tensor> tensors = new TreeMap<>();
    Map<?, ?> names = entries.get(NAMES) instanceof Map<?, ?> table ? table : Map.of();
    if (entries.get(PIECES) instanceof Map<?, ?> cut && !cut.isEmpty()) {
      throw new LimitExceededException(
          "it holds an array of more than 1 GiB in pieces; save it with protocol 4");
    }
    for (Map.Entry<?, ?> entry : entries.entrySet()) {
      if (entry.getValue() instanceof Built array && entry.getKey() instanceof String key) {
        try {
          tensors.put(names.get(key) instanceof String name ? name : key, tensor(array.state));
        } catch (OarlockException e) {
          throw e.at(key);
        }
      }
    }
    return tensors;
  }

  /** Hands the array to the reader of .npy files, which knows both byte orders and both layouts. */
  private static Tensor tensor(Object[] state) throws IOException {
    Built type = (Built) state[2];
    String descr =
        (type.state.length > 1 ? (String) type.state[1] : "") + (String) type.arguments[0];
    String shape =
        Arrays.stream((Object[]) state[1])
            .map(size -> Integer.toUnsignedString((Integer) size))
            .collect(Collectors.joining(","));
    String order = state[3].equals(true) ? "True" : "False";
    byte[] header =
        ("{'descr': '" + descr + "', 'fortran_order': " + order + ", 'shape': (" + shape + ")}")
            .getBytes(ISO_8859_1);
    ByteBuffer start = ByteBuffer.allocate(12 + header.length).order(ByteOrder.LITTLE_ENDIAN);
    start.put("\u0093NUMPY\2\0".getBytes(ISO_8859_1)).putInt(header.length).put(header);
    byte[] data = state[4] instanceof String text ? text.getBytes(ISO_8859_1) : (byte[]) state[4];
    return Npy.read(
        new SequenceInputStream(
            new ByteArrayInputStream(start.array()), new ByteArrayInputStream(data)),
        (long) start.capacity() + data.length);
  }
}
