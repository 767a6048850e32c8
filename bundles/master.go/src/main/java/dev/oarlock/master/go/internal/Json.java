package dev.oarlock.master.go.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.oarlock.master.Connection;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A message from Go, where a missing field stands for its type's zero. */
record Json(@Nullable Object value) {
  // Escaped, a lone surrogate in a file's name or a reason cannot spoil the C string.
  private static final JsonFactory FACTORY =
      JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

  private static final Json NULL = new Json(null);

  Json get(String field) {
    return value instanceof Map<?, ?> fields && fields.get(field) instanceof Json found
        ? found
        : NULL;
  }

  <T> List<T> list(Function<Json, T> reader) {
    return value instanceof List<?> items
        ? items.stream().map(Json.class::cast).map(reader).toList()
        : List.of();
  }

  boolean isNull() {
    return value == null;
  }

  boolean isTrue() {
    return Boolean.TRUE.equals(value);
  }

  String text() {
    return Objects.toString(value, "");
  }

  long number() {
    return value instanceof Long number ? number : 0;
  }

  int count() {
    return Math.toIntExact(number());
  }

  static Json parse(String text) {
    try (JsonParser in = FACTORY.createParser(text)) {
      in.nextToken();
      return read(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Json read(JsonParser in) throws IOException {
    return switch (in.currentToken()) {
      case START_OBJECT -> {
        Map<String, Json> fields = new HashMap<>();
        for (String name; (name = in.nextFieldName()) != null; ) {
          in.nextToken();
          fields.put(name, read(in));
        }
        yield new Json(fields);
      }
      case START_ARRAY -> {
        List<Json> items = new ArrayList<>();
        while (in.nextToken() != JsonToken.END_ARRAY) {
          items.add(read(in));
        }
        yield new Json(items);
      }
      case VALUE_NUMBER_INT -> new Json(in.getLongValue());
      case VALUE_TRUE, VALUE_FALSE -> new Json(in.getBooleanValue());
      case VALUE_NULL -> NULL;
      default -> new Json(in.getText());
    };
  }

  static String write(Map<String, ?> message) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = FACTORY.createGenerator(text)) {
      write(message, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(@Nullable Object value, JsonGenerator out) throws IOException {
    switch (value) {
      case Map<?, ?> fields -> {
        out.writeStartObject();
        for (Map.Entry<?, ?> field : fields.entrySet()) {
          out.writeFieldName(String.valueOf(field.getKey()));
          write(field.getValue(), out);
        }
        out.writeEndObject();
      }
      case List<?> items -> {
        out.writeStartArray();
        for (Object item : items) {
          write(item, out);
        }
        out.writeEndArray();
      }
      case Optional<?> optional -> write(optional.orElse(null), out);
      case Path path -> out.writeString(path.toAbsolutePath().normalize().toString());
      case Duration time -> out.writeNumber(time.toMillis());
      case Connection.Certificates files ->
          write(
              Map.of(
                  "authority",
                  files.authority(),
                  "certificate",
                  files.certificate(),
                  "key",
                  files.key()),
              out);
      case null, default -> out.writeObject(value);
    }
  }
}
