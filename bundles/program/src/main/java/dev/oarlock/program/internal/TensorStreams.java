package dev.oarlock.program.internal;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.oarlock.core.BadInputException;
import dev.oarlock.core.BadModelException;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.io.Elements;
import dev.oarlock.core.weights.MappedWeights;
import dev.oarlock.program.internal.translate.ElementTypes;
import dev.oarlock.program.internal.wire.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Paddle's serialised tensors. Until the end of 2017 the LoD came after the values, not before. */
final class TensorStreams {
  private static final int MAX_DESCRIPTION = 1024;
  private static final int MAX_LOD_LEVELS = 16;
  private static final int ELEMENT_TYPE_TAG = 0x08;

  private final InputStream in;
  private final @Nullable MappedWeights mapped;
  private long remaining;

  /** Tensors that are not small go into the mapped weights, if there are any. */
  TensorStreams(InputStream in, long length, @Nullable MappedWeights mapped) {
    this.mapped = mapped;
    this.in = in;
    this.remaining = length;
  }

  static boolean recognises(byte[] start) {
    return start.length > 20
        && ByteBuffer.wrap(start).getInt() == 0
        && (start[8] == ELEMENT_TYPE_TAG || start[20] == ELEMENT_TYPE_TAG);
  }

  long remaining() {
    return remaining;
  }

  /** Reads the next tensor, whose type is checked before any memory is taken for it. */
  Tensor read(Consumer<TensorType> check) throws IOException {
    expectVersion();
    ByteBuffer head = take(8);
    boolean lodComesLast = head.getInt(0) != 0 && head.get(4) == ELEMENT_TYPE_TAG;
    List<List<Integer>> lod = List.of();
    byte[] description;
    if (lodComesLast) {
      // Four of its bytes are in hand already. Only a scalar's would be shorter, and 2017 had none.
      byte[] rest = take(descriptionLength(head.getInt(0) - 4)).array();
      description = ByteBuffer.allocate(4 + rest.length).put(head.position(4)).put(rest).array();
    } else {
      lod = readLod(head.getLong());
      expectVersion();
      description = take(descriptionLength(take(4).getInt())).array();
    }
    TensorType type = type(description);
    check.accept(type);
    claim(type.byteSize());
    Tensor tensor =
        mapped != null && type.byteSize() >= MappedWeights.LEAST_BYTES
            ? mapped.read(in, type)
            : Elements.read(in, type, ByteOrder.LITTLE_ENDIAN);
    if (lodComesLast) {
      lod = readLod(take(8).getLong());
    }
    try {
      return tensor.withLod(lod);
    } catch (BadInputException e) {
      throw new BadModelException(String.valueOf(e.getMessage()), e);
    }
  }

  static void write(Tensor tensor, OutputStream out) throws IOException {
    Wire.Shape.Builder shape =
        Wire.Shape.newBuilder().setElementType(ElementTypes.code(tensor.dataType()));
    for (int dim : tensor.shape()) {
      shape.addDims(dim);
    }
    byte[] description = shape.build().toByteArray();
    List<List<Integer>> lod = tensor.type().lod();
    int lodBytes = lod.stream().mapToInt(level -> 8 + 8 * level.size()).sum();
    ByteBuffer header =
        ByteBuffer.allocate(20 + lodBytes + description.length).order(ByteOrder.LITTLE_ENDIAN);
    header.putInt(0).putLong(lod.size());
    for (List<Integer> level : lod) {
      header.putLong(8L * level.size());
      level.forEach(header::putLong);
    }
    out.write(header.putInt(0).putInt(description.length).put(description).array());
    Elements.write(tensor, out);
  }

  private static TensorType type(byte[] description) {
    Wire.Shape shape;
    try {
      shape = Wire.Shape.parseFrom(description);
    } catch (InvalidProtocolBufferException e) {
      throw notATensor();
    }
    long[] dims = new long[shape.getDimsCount()];
    for (int axis = 0; axis < dims.length; axis++) {
      dims[axis] = shape.getDims(axis);
      if (dims[axis] < 0) {
        throw notATensor();
      }
    }
    return TensorType.of(
        ElementTypes.of(shape.getElementType())
            .orElseThrow(
                () ->
                    new BadModelException(
                        "its element type, number " + shape.getElementType() + ", cannot be read")),
        dims);
  }

  private List<List<Integer>> readLod(long levels) throws IOException {
    if (levels < 0 || levels > MAX_LOD_LEVELS) {
      throw notATensor();
    }
    List<List<Integer>> lod = new ArrayList<>();
    while (lod.size() < levels) {
      long bytes = take(8).getLong();
      if (bytes < 0 || bytes > Integer.MAX_VALUE - 8 || bytes % 8 != 0) {
        throw notATensor();
      }
      List<Integer> offsets = new ArrayList<>();
      for (ByteBuffer level = take((int) bytes); level.hasRemaining(); ) {
        offsets.add(Math.clamp(level.getLong(), -1, Integer.MAX_VALUE));
      }
      lod.add(offsets);
    }
    return lod;
  }

  private void expectVersion() throws IOException {
    if (take(4).getInt() != 0) {
      throw notATensor();
    }
  }

  private static int descriptionLength(int length) {
    if (length < 0 || length > MAX_DESCRIPTION) {
      throw notATensor();
    }
    return length;
  }

  private ByteBuffer take(int bytes) throws IOException {
    claim(bytes);
    return ByteBuffer.wrap(Arrays.copyOf(in.readNBytes(bytes), bytes))
        .order(ByteOrder.LITTLE_ENDIAN);
  }

  private void claim(long bytes) {
    if (bytes > remaining) {
      throw new BadModelException(
          "the file is truncated: %s more bytes are needed, but %s remain"
              .formatted(bytes, remaining));
    }
    remaining -= bytes;
  }

  private static BadModelException notATensor() {
    return new BadModelException("the bytes there are not a Paddle tensor");
  }
}
