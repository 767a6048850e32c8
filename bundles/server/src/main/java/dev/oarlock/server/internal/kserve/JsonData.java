package dev.oarlock.server.internal.kserve;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.server.internal.http.JsonField;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;

/** A tensor's elements as a JSON array. */
final class JsonData {
  private JsonData() {}

  /** In row-major order, however they are nested. A complex number is its two parts. */
  static Tensor read(JsonField field, TensorType type) throws IOException {
    return type.dataType().isComplex()
        ? Tensor.wrap(type, readReal(field, type.parts()).memory())
        : readReal(field, type);
  }

  private static Tensor readReal(JsonField field, TensorType type) throws IOException {
    JsonField.Data data =
        field.as(JsonField.Data.class, "an array, unless parameters.binary_data_size is given");
    // Each takes a digit and a comma, so a short text cannot make it allocate much.
    Tensor tensor = type.size() <= data.characters() / 2 ? Tensor.zeros(type) : null;
    long count = 0;
    try (JsonParser parser = data.parser()) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token == JsonToken.START_ARRAY || token == JsonToken.END_ARRAY) {
          continue;
        }
        if (tensor != null && count < type.size() && !store(parser, tensor, (int) count)) {
          throw new JsonField(
                  field.path() + "[" + count + "]",
                  token.isScalarValue() ? parser.getText() : Map.of())
              .mustBe("a value of " + Datatypes.name(type.dataType()));
        }
        count++;
      }
    }
    if (tensor == null || count != type.size()) {
      throw field.refuse(
          "has %s values, but the shape %s needs %s"
              .formatted(count, Arrays.toString(type.shape()), type.size()));
    }
    return tensor;
  }

  /** False if the value is not of the type, or would change on the way. */
  private static boolean store(JsonParser parser, Tensor tensor, int index) throws IOException {
    JsonToken token = parser.currentToken();
    if (tensor.dataType() == DataType.BOOL) {
      tensor.setLong(index, token == JsonToken.VALUE_TRUE ? 1 : 0);
      return token.isBoolean();
    }
    if (tensor.dataType().isFloating() && token.isNumeric()) {
      double value = parser.getDoubleValue();
      tensor.setDouble(index, value);
      // To Jackson, the word Infinity is also "not a number".
      return Double.isFinite(tensor.getDouble(index)) || parser.isNaN();
    }
    if (token == JsonToken.VALUE_NUMBER_INT
        && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
      tensor.setLong(index, parser.getLongValue());
      return tensor.getLong(index) == parser.getLongValue();
    }
    return false;
  }

  static void write(Tensor tensor, JsonGenerator json) throws IOException {
    json.writeStartArray();
    for (int index = 0; index < tensor.size(); index++) {
      switch (tensor.dataType()) {
        case BOOL -> json.writeBoolean(tensor.getLong(index) != 0);
        case FLOAT16, BFLOAT16, FLOAT32 -> json.writeNumber((float) tensor.getDouble(index));
        case FLOAT64 -> json.writeNumber(tensor.getDouble(index));
        default -> json.writeNumber(tensor.getLong(index));
      }
    }
    json.writeEndArray();
  }
}
