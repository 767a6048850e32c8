package dev.oarlock.server.internal.kserve;

import dev.oarlock.core.DataType;
import dev.oarlock.core.TensorInfo;
import dev.oarlock.server.internal.http.JsonField;
import java.util.Arrays;
import java.util.List;

/** KServe's names for element types. */
public final class Datatypes {
  private Datatypes() {}

  public static String name(DataType type) {
    return type == DataType.BFLOAT16 ? "BF16" : type.name().replace("FLOAT", "FP");
  }

  static String name(TensorInfo tensor) {
    return name(of(tensor));
  }

  /** Of an input or output whose file does not say, float32 is the likeliest. */
  public static DataType of(TensorInfo tensor) {
    return tensor.dataType().orElse(DataType.FLOAT32);
  }

  static DataType parse(JsonField field) {
    for (DataType type : DataType.values()) {
      if (name(type).equals(field.value())) {
        return type;
      }
    }
    List<String> names = Arrays.stream(DataType.values()).map(Datatypes::name).toList();
    throw field.mustBe("one of " + String.join(", ", names));
  }
}
