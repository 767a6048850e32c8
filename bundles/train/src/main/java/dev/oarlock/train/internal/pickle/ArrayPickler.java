package dev.oarlock.train.internal.pickle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static net.razorvine.pickle.Opcodes.BINBYTES8;
import static net.razorvine.pickle.Opcodes.BININT;
import static net.razorvine.pickle.Opcodes.BINUNICODE;
import static net.razorvine.pickle.Opcodes.BUILD;
import static net.razorvine.pickle.Opcodes.EMPTY_DICT;
import static net.razorvine.pickle.Opcodes.GLOBAL;
import static net.razorvine.pickle.Opcodes.MARK;
import static net.razorvine.pickle.Opcodes.NEWFALSE;
import static net.razorvine.pickle.Opcodes.PROTO;
import static net.razorvine.pickle.Opcodes.REDUCE;
import static net.razorvine.pickle.Opcodes.SETITEM;
import static net.razorvine.pickle.Opcodes.SHORT_BINBYTES;
import static net.razorvine.pickle.Opcodes.STOP;
import static net.razorvine.pickle.Opcodes.TUPLE;
import static net.razorvine.pickle.Opcodes.TUPLE1;
import static net.razorvine.pickle.Opcodes.TUPLE3;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.io.Elements;
import dev.oarlock.core.io.Npy;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;

/** Pickles a dictionary of NumPy arrays. The library's pickler cannot describe those. */
public final class ArrayPickler {
  private static final int PROTOCOL = 4;

  private final OutputStream out;

  private ArrayPickler(OutputStream out) {
    this.out = out;
  }

  public static void write(Map<String, Tensor> arrays, OutputStream out) throws IOException {
    ArrayPickler pickler = new ArrayPickler(new BufferedOutputStream(out));
    pickler.codes(PROTO, PROTOCOL, EMPTY_DICT);
    for (Map.Entry<String, Tensor> array : arrays.entrySet()) {
      pickler.text(array.getKey());
      pickler.array(array.getValue());
      pickler.codes(SETITEM);
    }
    pickler.codes(STOP);
    pickler.out.flush();
  }

  /** An empty array is made first, and then given (version, shape, type, Fortran order, bytes). */
  private void array(Tensor tensor) throws IOException {
    global("numpy.core.multiarray", "_reconstruct");
    global("numpy", "ndarray");
    counted(BININT, 0, Integer.BYTES);
    codes(TUPLE1, SHORT_BINBYTES, 1, 'b', TUPLE3, REDUCE, MARK);
    counted(BININT, 1, Integer.BYTES);
    codes(MARK);
    for (int size : tensor.shape()) {
      counted(BININT, size, Integer.BYTES);
    }
    codes(TUPLE);
    global("numpy", "dtype");
    text("<" + Npy.typeCode(tensor.dataType()));
    codes(TUPLE1, REDUCE, NEWFALSE);
    counted(BINBYTES8, tensor.type().byteSize(), Long.BYTES);
    Elements.write(tensor, out);
    codes(TUPLE, BUILD);
  }

  private void codes(int... codes) throws IOException {
    for (int code : codes) {
      out.write(code);
    }
  }

  private void counted(int code, long number, int bytes) throws IOException {
    out.write(code);
    out.write(
        ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN).putLong(number).array(),
        0,
        bytes);
  }

  private void text(String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    counted(BINUNICODE, bytes.length, Integer.BYTES);
    out.write(bytes);
  }

  private void global(String module, String name) throws IOException {
    out.write(GLOBAL);
    out.write((module + "\n" + name + "\n").getBytes(UTF_8));
  }
}
