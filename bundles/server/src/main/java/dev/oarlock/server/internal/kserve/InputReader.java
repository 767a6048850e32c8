package dev.oarlock.server.internal.kserve;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.DataType;
import dev.oarlock.core.LimitExceededException;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorInfo;
import dev.oarlock.core.TensorType;
import dev.oarlock.server.internal.http.Body;
import dev.oarlock.server.internal.http.HttpError;
import dev.oarlock.server.internal.http.JsonField;
import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads a request's tensors. Binary ones go from the socket straight into their arrays. */
public record InputReader(List<TensorInfo> declared, Body body) {
  private static final int MOST_AXES = 32;

  /** The body stands after the request's JSON. */
  Map<String, Tensor> read(JsonField request) throws IOException {
    Map<String, Tensor> tensors = new HashMap<>();
    for (JsonField input : request.get("inputs").items()) {
      TensorInfo info = declared(input.get("name"));
      if (tensors.containsKey(info.name())) {
        throw input.get("name").refuse("is '" + info.name() + "' for the second time");
      }
      Tensor tensor = elements(input, type(input, info));
      JsonField own = input.get("parameters").get("lod");
      tensors.put(
          info.name(),
          withLod(
              tensor, own.isPresent() ? own : request.get("parameters").get(info.name() + ".lod")));
    }
    for (TensorInfo info : declared) {
      if (!tensors.containsKey(info.name())) {
        throw request.get("inputs").refuse("lacks '" + info.name() + "', " + info.describeType());
      }
    }
    if (body.read() >= 0) {
      throw HttpError.badRequest(
          "the body goes on after the bytes that the inputs' binary_data_size add up to");
    }
    return tensors;
  }

  private TensorInfo declared(JsonField name) {
    List<String> names = declared.stream().map(TensorInfo::name).toList();
    if (!(name.value() instanceof String given && names.contains(given))) {
      throw name.mustBe("one of the model's inputs, " + names);
    }
    return declared.get(names.indexOf(given));
  }

  private static TensorType type(JsonField input, TensorInfo info) {
    DataType dataType = Datatypes.parse(input.get("datatype"));
    if (info.dataType().orElse(dataType) != dataType) {
      throw input.get("datatype").mustBe(Datatypes.name(info) + " for '" + info.name() + "'");
    }
    return shaped(dataType, input.get("shape"), info);
  }

  public static TensorType shaped(DataType dataType, JsonField shape, TensorInfo info) {
    long[] sizes = shape.items().stream().mapToLong(JsonField::count).toArray();
    if (sizes.length != info.shape().map(List::size).orElse(Math.min(sizes.length, MOST_AXES))) {
      throw shape.refuse(
          "has " + sizes.length + " axes, but '" + info.name() + "' is " + info.describeType());
    }
    try {
      return TensorType.of(dataType, sizes);
    } catch (LimitExceededException e) {
      throw e.at(shape.path());
    }
  }

  private Tensor elements(JsonField input, TensorType type) throws IOException {
    JsonField parameters = input.get("parameters");
    Inference.refuseSharedMemory(parameters);
    JsonField size = parameters.get("binary_data_size");
    if (!size.isPresent()) {
      return JsonData.read(input.get("data"), type);
    }
    if (input.get("data").isPresent()) {
      throw input.refuse("has both data and parameters.binary_data_size");
    }
    if (size.count() != type.byteSize()) {
      throw size.mustBe(type.byteSize() + " for " + type);
    }
    return binary(type, size.path());
  }

  private Tensor binary(TensorType type, String place) throws IOException {
    String tooShort = place + " is " + type.byteSize() + ", but the body ends before so many bytes";
    if (body.remaining().orElse(Long.MAX_VALUE) < type.byteSize()) {
      throw HttpError.badRequest(tooShort);
    }
    try {
      return decode(body.take(type.byteSize()), type);
    } catch (EOFException e) {
      throw HttpError.badRequest(tooShort);
    }
  }

  /** The protocol is little-endian, as is each processor that Oarlock runs on. */
  private static Tensor decode(MemorySegment bytes, TensorType type) {
    Tensor tensor = Tensor.wrap(type, bytes);
    for (int index = 0; type.dataType() == DataType.BOOL && index < tensor.size(); index++) {
      // Any byte but 0 is true, and the kernels know only 1.
      tensor.setLong(index, tensor.getLong(index));
    }
    return tensor;
  }

  /** Such as {@code 0,5,9}, with a semicolon between levels. */
  private static Tensor withLod(Tensor tensor, JsonField lod) {
    if (!lod.isPresent()) {
      return tensor;
    }
    try {
      List<List<Integer>> levels = new ArrayList<>();
      for (String level : lod.text().split(";", -1)) {
        levels.add(
            Stream.of(level.split(",", -1)).map(String::strip).map(Integer::valueOf).toList());
      }
      return tensor.withLod(levels);
    } catch (NumberFormatException e) {
      throw lod.mustBe("sequence offsets, such as '0,5,9'");
    } catch (BadInputException e) {
      throw e.at(lod.path());
    }
  }

  /** The whole body is the one input, and its length gives the one size that is not declared. */
  Map<String, Tensor> readRaw() throws IOException {
    String raw = Inference.JSON_LENGTH + " is 0, ";
    Optional<List<Long>> shape =
        Optional.of(declared).filter(all -> all.size() == 1).flatMap(all -> all.getFirst().shape());
    if (shape.isEmpty() || shape.get().stream().filter(size -> size < 0).count() > 1) {
      throw HttpError.badRequest(
          raw + "which needs a model with one input that has at most one variable size");
    }
    TensorInfo info = declared.getFirst();
    byte[] bytes = body.readAllBytes();
    long unit =
        shape.get().stream()
            .filter(size -> size > 0)
            .reduce((long) Datatypes.of(info).byteSize(), (a, b) -> a * b);
    TensorType type =
        TensorType.of(
            Datatypes.of(info),
            shape.get().stream()
                .mapToLong(size -> size < 0 ? bytes.length / unit : size)
                .toArray());
    if (type.byteSize() != bytes.length) {
      throw HttpError.badRequest(
          raw + "but the body's " + bytes.length + " bytes are no " + info.describeType());
    }
    MemorySegment aligned = Tensor.zeros(type).memory().copyFrom(MemorySegment.ofArray(bytes));
    return Map.of(info.name(), decode(aligned, type));
  }
}
