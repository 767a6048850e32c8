package dev.oarlock.vision.shared;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Writes results: maps, lists, text, numbers and truth values. */
public final class Json {
  private static final JsonFactory FACTORY = new JsonFactory();

  private Json() {}

  /** The fields that every PaddleX result starts with. */
  public static Map<String, Object> page(@Nullable String inputPath, OptionalInt pageIndex) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("input_path", inputPath);
    fields.put("page_index", pageIndex.isPresent() ? pageIndex.getAsInt() : null);
    return fields;
  }

  /** A map in the given order, from keys and values in turn. */
  public static Map<String, Object> object(Object... keysAndValues) {
    Map<String, Object> fields = new LinkedHashMap<>();
    for (int at = 0; at < keysAndValues.length; at += 2) {
      fields.put((String) keysAndValues[at], keysAndValues[at + 1]);
    }
    return fields;
  }

  public static String of(Object value) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = FACTORY.createGenerator(text)) {
      write(value, json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(@Nullable Object value, JsonGenerator json) throws IOException {
    if (value instanceof Map<?, ?> fields) {
      json.writeStartObject();
      for (Map.Entry<?, ?> field : fields.entrySet()) {
        json.writeFieldName(field.getKey().toString());
        write(field.getValue(), json);
      }
      json.writeEndObject();
    } else if (value instanceof int[] numbers) {
      json.writeArray(numbers, 0, numbers.length);
    } else if (value instanceof Iterable<?> items && !(value instanceof Path)) {
      json.writeStartArray();
      for (Object item : items) {
        write(item, json);
      }
      json.writeEndArray();
    } else {
      json.writeObject(value);
    }
  }
}
