package dev.oarlock.program.pir.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.oarlock.core.BadModelException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** JSON as maps and lists that keep every key, their order, and the spelling of each number. */
final class Json {
  /** A token that is written back as it was read: a real, a huge integer, or null. */
  record Verbatim(String text) {}

  private static final JsonFactory FACTORY = new JsonFactory();

  private Json() {}

  static JsonObject read(byte[] bytes) {
    try (JsonParser parser = FACTORY.createParser(bytes)) {
      Object root = readValue(parser, parser.nextToken());
      if (parser.nextToken() != null) {
        throw new BadModelException("more follows the end of its JSON");
      }
      return JsonObject.of(root, "the file");
    } catch (JsonProcessingException e) {
      String reason =
          e.getOriginalMessage()
              .lines()
              .findFirst()
              .orElse("")
              .replaceFirst(" \\((start marker|for \\w+ starting).*", "");
      throw new BadModelException("its JSON is truncated or damaged: " + reason, e);
    } catch (IOException e) {
      throw new BadModelException("its JSON is damaged: " + e.getMessage(), e);
    }
  }

  private static Object readValue(JsonParser parser, @Nullable JsonToken token) throws IOException {
    if (token == JsonToken.START_OBJECT) {
      JsonObject object = new JsonObject();
      for (String key; (key = parser.nextFieldName()) != null; ) {
        object.put(key, readValue(parser, parser.nextToken()));
      }
      return object;
    } else if (token == JsonToken.START_ARRAY) {
      List<Object> list = new ArrayList<>();
      for (JsonToken next; (next = parser.nextToken()) != JsonToken.END_ARRAY; ) {
        list.add(readValue(parser, next));
      }
      return list;
    } else if (token == JsonToken.VALUE_STRING) {
      return parser.getText();
    } else if (token == JsonToken.VALUE_TRUE || token == JsonToken.VALUE_FALSE) {
      return token == JsonToken.VALUE_TRUE;
    } else if (token == JsonToken.VALUE_NUMBER_INT
        && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
      return parser.getLongValue();
    }
    return new Verbatim(String.valueOf(parser.getText()));
  }

  static byte[] write(JsonObject root) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator out = FACTORY.createGenerator(bytes)) {
      writeValue(out, root);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static void writeValue(JsonGenerator out, Object value) throws IOException {
    if (value instanceof JsonObject object) {
      out.writeStartObject();
      for (Map.Entry<String, Object> entry : object.entries().entrySet()) {
        out.writeFieldName(entry.getKey());
        writeValue(out, entry.getValue());
      }
      out.writeEndObject();
    } else if (value instanceof List<?> list) {
      out.writeStartArray();
      for (Object element : list) {
        writeValue(out, element);
      }
      out.writeEndArray();
    } else if (value instanceof Verbatim verbatim) {
      out.writeRawValue(verbatim.text());
    } else {
      out.writeObject(value);
    }
  }
}
