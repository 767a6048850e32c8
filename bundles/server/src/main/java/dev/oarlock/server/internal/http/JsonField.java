package dev.oarlock.server.internal.http;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.oarlock.json.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A part of a request's JSON that knows its place, so that each complaint names it.
 *
 * @param path such as {@code inputs[0].shape}
 * @param value null where the field is absent, or null itself
 */
public record JsonField(String path, @Nullable Object value) {
  /** NaN and the infinities are bare words, as in Python's clients. */
  public static final JsonFactory FORMAT =
      new JsonFactoryBuilder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNestingDepth(64)
                  .build())
          .enable(
              StreamReadFeature.STRICT_DUPLICATE_DETECTION,
              StreamReadFeature.USE_FAST_DOUBLE_PARSER)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .disable(JsonWriteFeature.WRITE_NAN_AS_STRINGS)
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET, StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
          .build();

  private static final int MOST_VALUES = 20_000;
  private static final int QUOTED_CHARACTERS = 60;

  /** An array named {@code data}. It stays text until its type is known, and is never a list. */
  @SuppressWarnings("ArrayRecordComponent") // Too large to copy, and never compared.
  public record Data(byte[] json, int start, int end) {
    public int characters() {
      return end - start;
    }

    public JsonParser parser() throws IOException {
      return FORMAT.createParser(json, start, end - start);
    }
  }

  /** A body's object. An empty body counts as an empty one. */
  public static JsonField parse(byte[] json) throws IOException {
    try (JsonParser parser = FORMAT.createParser(json)) {
      if (parser.currentLocation().getByteOffset() < 0) {
        throw HttpError.badRequest("the body is not JSON in UTF-8");
      }
      JsonField body =
          new JsonField(
              "", parser.nextToken() == null ? Map.of() : read(json, parser, new AtomicInteger()));
      if (parser.nextToken() != null) {
        throw HttpError.badRequest("the body goes on after its JSON");
      }
      body.names();
      return body;
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      throw HttpError.badRequest(
          "the body is not valid JSON"
              + (at == null ? "" : " at byte " + at.getByteOffset())
              + ": "
              + Json.reason(e.getOriginalMessage()));
    }
  }

  private static @Nullable Object read(byte[] json, JsonParser parser, AtomicInteger values)
      throws IOException {
    if (values.incrementAndGet() > MOST_VALUES) {
      throw new HttpError(413, "the body has more than " + MOST_VALUES + " values outside 'data'");
    }
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
          boolean isData = parser.nextToken() == JsonToken.START_ARRAY && name.equals("data");
          fields.put(name, isData ? skip(json, parser) : read(json, parser, values));
        }
        yield fields;
      }
      case START_ARRAY -> {
        List<@Nullable Object> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(read(json, parser, values));
        }
        yield items;
      }
      case VALUE_STRING -> parser.getText();
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      case VALUE_NULL -> null;
      default -> parser.getNumberValue();
    };
  }

  private static Data skip(byte[] json, JsonParser parser) throws IOException {
    int start = (int) parser.currentTokenLocation().getByteOffset();
    return new Data(json, start, (int) parser.skipChildren().currentLocation().getByteOffset());
  }

  public boolean isPresent() {
    return value != null;
  }

  /** The keys of an object. An absent one has none. */
  public List<String> names() {
    return fields().keySet().stream().map(String::valueOf).toList();
  }

  public JsonField get(String name) {
    return new JsonField(path.isEmpty() ? name : path + "." + name, fields().get(name));
  }

  private Map<?, ?> fields() {
    return value == null ? Map.of() : as(Map.class, "an object");
  }

  public List<JsonField> items() {
    List<?> items = as(List.class, "an array");
    return IntStream.range(0, items.size())
        .mapToObj(at -> new JsonField(path + "[" + at + "]", items.get(at)))
        .toList();
  }

  public String text() {
    return as(String.class, "a string");
  }

  public boolean truth(boolean otherwise) {
    return value == null ? otherwise : as(Boolean.class, "true or false");
  }

  public long count() {
    if ((value instanceof Integer || value instanceof Long) && ((Number) value).longValue() >= 0) {
      return ((Number) value).longValue();
    }
    throw mustBe("a whole number from 0");
  }

  public <T> T as(Class<T> type, String expected) {
    if (!type.isInstance(value)) {
      throw mustBe(expected);
    }
    return type.cast(Objects.requireNonNull(value));
  }

  public HttpError mustBe(String expected) {
    String found =
        switch (value) {
          case null -> "missing";
          case Map<?, ?> _ -> "an object";
          case List<?> _, Data _ -> "an array";
          case String text -> "'" + HttpError.shortened(text, QUOTED_CHARACTERS) + "'";
          default -> value.toString();
        };
    return refuse("is " + found + ", but must be " + expected);
  }

  public HttpError refuse(String complaint) {
    return HttpError.badRequest((path.isEmpty() ? "the body" : path) + " " + complaint);
  }
}
