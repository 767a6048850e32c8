package dev.oarlock.program.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.oarlock.core.BadModelException;
import dev.oarlock.core.DataType;
import dev.oarlock.core.OarlockException;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorInfo;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.io.AtomicFiles;
import dev.oarlock.core.weights.MappedWeights;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Files of tensor streams, end to end in the bytewise order of their names. */
final class WeightFiles {
  private WeightFiles() {}

  /** Reads files, each of which holds just these weights. Nothing needs them afterwards. */
  static Map<String, Tensor> read(Map<Path, List<TensorInfo>> files) throws IOException {
    long bytes = 0;
    int tensors = 0;
    for (Map.Entry<Path, List<TensorInfo>> file : files.entrySet()) {
      bytes += Files.size(file.getKey());
      tensors += file.getValue().size();
    }
    boolean many = MappedWeights.areMany(bytes);
    if (many) {
      MappedWeights.collect();
    }
    Map<String, Tensor> weights = new LinkedHashMap<>();
    try (MappedWeights mapped = many ? MappedWeights.create(tensors, bytes).orElse(null) : null) {
      for (Map.Entry<Path, List<TensorInfo>> file : files.entrySet()) {
        weights.putAll(read(file.getKey(), file.getValue(), mapped));
      }
    }
    return weights;
  }

  private static Map<String, Tensor> read(
      Path file, List<TensorInfo> declared, @Nullable MappedWeights mapped) {
    String place = "cannot read the weights " + file;
    try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
      BasicFileAttributes before = Files.readAttributes(file, BasicFileAttributes.class);
      Map<String, Tensor> weights =
          read(new TensorStreams(in, before.size(), mapped), declared, place);
      requireUnchanged(file, before);
      return weights;
    } catch (IOException e) {
      throw new BadModelException(place + ": " + AtomicFiles.reason(e), e);
    }
  }

  static Map<String, Tensor> read(TensorStreams streams, List<TensorInfo> declared, String place)
      throws IOException {
    try {
      Map<String, Tensor> weights = new LinkedHashMap<>();
      for (TensorInfo weight : inFileOrder(declared)) {
        try {
          weights.put(weight.name(), streams.read(type -> check(weight, type)));
        } catch (OarlockException e) {
          throw e.at("at '" + weight.name() + "'");
        }
      }
      if (streams.remaining() > 0) {
        throw new BadModelException(
            streams.remaining()
                + " bytes follow the last weight; the file belongs to another model");
      }
      return weights;
    } catch (OarlockException e) {
      throw e.at(place);
    } catch (OutOfMemoryError e) {
      throw Formats.noRoom(place, e);
    }
  }

  /** A file that is written over while it is read gives some weights of each version. */
  private static void requireUnchanged(Path file, BasicFileAttributes before) throws IOException {
    BasicFileAttributes after = Files.readAttributes(file, BasicFileAttributes.class);
    if (Objects.equals(before.fileKey(), after.fileKey())
        && !before.lastModifiedTime().equals(after.lastModifiedTime())) {
      throw new IOException("it changed while it was read");
    }
  }

  static void write(List<TensorInfo> declared, Map<String, Tensor> weights, OutputStream out)
      throws IOException {
    for (TensorInfo weight : inFileOrder(declared)) {
      Tensor tensor = Objects.requireNonNull(weights.get(weight.name()));
      try {
        check(weight, tensor.type());
      } catch (BadModelException e) {
        throw e.at("cannot write the weight '" + weight.name() + "'");
      }
      TensorStreams.write(tensor, out);
    }
  }

  private static List<TensorInfo> inFileOrder(List<TensorInfo> declared) {
    List<TensorInfo> sorted = new ArrayList<>(declared);
    sorted.sort(
        (left, right) ->
            Arrays.compareUnsigned(left.name().getBytes(UTF_8), right.name().getBytes(UTF_8)));
    return sorted;
  }

  /** Streams carry no names, so this is the only guard against the weights of another model. */
  private static void check(TensorInfo declared, TensorType found) {
    List<Long> shape = declared.shape().orElse(List.of());
    boolean fits = shape.size() == found.rank();
    for (int axis = 0; fits && axis < shape.size(); axis++) {
      fits = shape.get(axis) < 0 || shape.get(axis) == found.dim(axis);
    }
    // Paddle has stored a scalar both with no dimension and with one.
    fits |=
        found.size() == 1
            && found.rank() + shape.size() == 1
            && !shape.stream().anyMatch(dim -> dim != 1);
    // PaddleSlim declares a matrix's scales as a vector, and stores them as a row.
    fits |= found.rank() == 2 && found.dim(0) == 1 && shape.equals(List.of((long) found.dim(1)));
    DataType type = declared.dataType().orElse(found.dataType());
    // PaddleSlim stores weights as int8, and leaves their declarations as they were.
    boolean quantised = type.isFloating() && found.dataType() == DataType.INT8;
    if (!fits || (type != found.dataType() && !quantised)) {
      throw new BadModelException(
          "found %s where the program declares %s; are these another model's weights?"
              .formatted(found, declared.describeType()));
    }
  }
}
