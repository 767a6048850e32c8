package dev.oarlock.core.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.DataType;
import dev.oarlock.core.OarlockException;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** NumPy's {@code .npy} files: versions 1 to 3, either byte order, C or Fortran order. */
public final class Npy {
  private static final byte[] MAGIC = {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y'};
  private static final int MAX_HEADER = 0xffff;
  private static final int HEADER_ALIGNMENT = 64;
  private static final Pattern DESCR =
      Pattern.compile("['\"]descr['\"]\\s*:\\s*['\"]([<>|=]?)([^'\"]*)['\"]");
  private static final Pattern FORTRAN =
      Pattern.compile("['\"]fortran_order['\"]\\s*:\\s*(True|False)");
  private static final Pattern SHAPE =
      Pattern.compile("['\"]shape['\"]\\s*:\\s*\\(([\\d\\s,L]*)\\)");
  private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");

  private Npy() {}

  /** Reads a file, or says in a {@link BadInputException} why it cannot be read. */
  public static Tensor read(Path file) {
    try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
      return read(in, Files.size(file));
    } catch (IOException e) {
      throw new BadInputException("cannot read " + file + ": " + AtomicFiles.reason(e), e);
    } catch (OarlockException e) {
      throw e.at("cannot read " + file);
    }
  }

  /** Reads one array from a stream of the given length, such as an entry of an {@code .npz}. */
  public static Tensor read(InputStream in, long length) throws IOException {
    byte[] start = in.readNBytes(MAGIC.length + 2);
    if (start.length < MAGIC.length + 2
        || !Arrays.equals(MAGIC, Arrays.copyOf(start, MAGIC.length))) {
      throw new BadInputException("it is not a .npy file");
    }
    int version = start[MAGIC.length];
    if (version < 1 || version > 3) {
      throw new BadInputException("it has .npy version " + version + "; versions 1 to 3 are known");
    }
    int lengthBytes = version == 1 ? 2 : 4;
    int headerLength =
        ByteBuffer.wrap(Arrays.copyOf(in.readNBytes(lengthBytes), 4))
            .order(ByteOrder.LITTLE_ENDIAN)
            .getInt();
    long left = length - start.length - lengthBytes - headerLength;
    if (headerLength < 0 || headerLength > MAX_HEADER || left < 0) {
      throw new BadInputException("its header is cut short or damaged");
    }
    String header = new String(in.readNBytes(headerLength), ISO_8859_1);
    Matcher descr = find(DESCR, header, "plain element type");
    long[] shape =
        NUMBER
            .matcher(find(SHAPE, header, "shape").group(1))
            .results()
            .mapToLong(number -> Long.parseLong(number.group()))
            .toArray();
    TensorType type = TensorType.of(dataType(descr.group(2)), shape);
    if (type.byteSize() > left) {
      throw new BadInputException(
          "it is cut short: %s needs %s bytes, but %s remain"
              .formatted(type, type.byteSize(), left));
    }
    Tensor stored =
        Elements.read(
            in, type, descr.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    return find(FORTRAN, header, "order").group(1).equals("True") ? rowMajor(stored) : stored;
  }

  /** Writes one array, little-endian and in C order. */
  public static void write(Tensor tensor, OutputStream out) throws IOException {
    StringJoiner shape = new StringJoiner(", ", "(", tensor.type().rank() == 1 ? ",)" : ")");
    for (int dim : tensor.shape()) {
      shape.add(Integer.toString(dim));
    }
    String descr = (tensor.dataType().byteSize() == 1 ? "|" : "<") + typeCode(tensor.dataType());
    String header = "{'descr': '" + descr + "', 'fortran_order': False, 'shape': " + shape + ", }";
    header +=
        " ".repeat(Math.floorMod(-(MAGIC.length + 5 + header.length()), HEADER_ALIGNMENT)) + "\n";
    out.write(MAGIC);
    out.write(new byte[] {1, 0, (byte) header.length(), (byte) (header.length() >> 8)});
    out.write(header.getBytes(ISO_8859_1));
    Elements.write(tensor, out);
  }

  private static Matcher find(Pattern pattern, String header, String what) {
    Matcher matcher = pattern.matcher(header);
    if (!matcher.find()) {
      throw new BadInputException("its header names no " + what);
    }
    return matcher;
  }

  /** NumPy's name for an element type, such as {@code f4}. */
  public static String typeCode(DataType type) {
    if (type == DataType.BFLOAT16) {
      // NumPy has no such type, so Paddle hands it over as uint16.
      return "u2";
    }
    String kind =
        type.isFloating() ? "f" : type == DataType.BOOL ? "b" : type == DataType.UINT8 ? "u" : "i";
    return (type.isComplex() ? "c" : kind) + type.byteSize();
  }

  private static DataType dataType(String code) {
    for (DataType type : DataType.values()) {
      if (typeCode(type).equals(code)) {
        return type;
      }
    }
    throw new BadInputException(
        "its element type '" + code + "' is none of " + Arrays.toString(DataType.values()));
  }

  private static Tensor rowMajor(Tensor columnMajor) {
    TensorType type = columnMajor.type();
    Tensor result = Tensor.zeros(type);
    int[] shape = type.shape();
    long width = type.dataType().byteSize();
    for (int source = 0; source < type.size(); source++) {
      long target = 0;
      int rest = source;
      for (int dim : shape) {
        target = target * dim + rest % dim;
        rest /= dim;
      }
      MemorySegment.copy(
          columnMajor.memory(), source * width, result.memory(), target * width, width);
    }
    return result;
  }
}
