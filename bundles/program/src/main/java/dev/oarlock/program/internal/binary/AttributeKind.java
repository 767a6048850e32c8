package dev.oarlock.program.internal.binary;

import dev.oarlock.core.BadInputException;
import dev.oarlock.program.internal.wire.Wire;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** How an attribute is stored, in the order of Paddle's numbers. */
enum AttributeKind {
  INT,
  FLOAT,
  STRING,
  INTS,
  FLOATS,
  STRINGS,
  BOOLEAN,
  BOOLEANS,
  BLOCK,
  LONG,
  BLOCKS,
  LONGS,
  DOUBLES,
  VARIABLE,
  VARIABLES,
  DOUBLE,
  SCALAR,
  SCALARS;

  private static final List<AttributeKind> BY_NUMBER = List.of(values());
  private static final int SCALAR_BOOLEAN = 1;
  private static final int SCALAR_LONG = 2;
  private static final int SCALAR_DOUBLE = 3;

  /** Empty for a kind newer than these; such an attribute is kept, but not shown. */
  static Optional<AttributeKind> of(Wire.Attribute attribute) {
    int number = attribute.getKind();
    return attribute.hasKind() && number >= 0 && number < BY_NUMBER.size()
        ? Optional.of(BY_NUMBER.get(number))
        : Optional.empty();
  }

  static AttributeKind suiting(Object value) {
    boolean many = value instanceof List;
    Object sample = value instanceof List<?> list ? (list.isEmpty() ? 0 : list.getFirst()) : value;
    return switch (sample) {
      case Boolean _ -> many ? BOOLEANS : BOOLEAN;
      case Integer _ -> many ? INTS : INT;
      case Long _ -> many ? LONGS : LONG;
      case Float _ -> many ? FLOATS : FLOAT;
      case Double _ -> many ? DOUBLES : DOUBLE;
      default -> many ? STRINGS : STRING;
    };
  }

  Object read(Wire.Attribute attribute) {
    return switch (this) {
      case INT -> attribute.getInt32Value();
      case FLOAT -> attribute.getFloatValue();
      case STRING -> attribute.getStringValue();
      case INTS -> attribute.getInt32ValuesList();
      case FLOATS -> attribute.getFloatValuesList();
      case STRINGS -> attribute.getStringValuesList();
      case BOOLEAN -> attribute.getBoolValue();
      case BOOLEANS -> attribute.getBoolValuesList();
      case BLOCK -> attribute.getBlock();
      case LONG -> attribute.getInt64Value();
      case BLOCKS -> attribute.getBlocksList();
      case LONGS -> attribute.getInt64ValuesList();
      case DOUBLES -> attribute.getDoubleValuesList();
      case VARIABLE -> attribute.getVariable();
      case VARIABLES -> attribute.getVariablesList();
      case DOUBLE -> attribute.getDoubleValue();
      case SCALAR -> read(attribute.getScalar());
      case SCALARS -> attribute.getScalarsList().stream().map(AttributeKind::read).toList();
    };
  }

  private static Object read(Wire.Scalar scalar) {
    return switch (scalar.getKind()) {
      case SCALAR_BOOLEAN -> scalar.getBoolValue();
      case SCALAR_LONG -> scalar.getInt64Value();
      case SCALAR_DOUBLE -> scalar.getDoubleValue();
      default -> "a complex number";
    };
  }

  Wire.Attribute write(Wire.Attribute old, Object value) {
    Wire.Attribute.Builder to =
        Wire.Attribute.newBuilder()
            .setName(old.getName())
            .setKind(BY_NUMBER.indexOf(this))
            .setUnknownFields(old.getUnknownFields());
    try {
      return (switch (this) {
            case INT -> to.setInt32Value(toInt(value));
            case FLOAT -> to.setFloatValue(((Number) value).floatValue());
            case STRING -> to.setStringValue((String) value);
            case INTS -> to.addAllInt32Values(each(value, AttributeKind::toInt));
            case FLOATS -> to.addAllFloatValues(each(value, item -> ((Number) item).floatValue()));
            case STRINGS -> to.addAllStringValues(each(value, String.class::cast));
            case BOOLEAN -> to.setBoolValue((Boolean) value);
            case BOOLEANS -> to.addAllBoolValues(each(value, Boolean.class::cast));
            case BLOCK -> to.setBlock(toInt(value));
            case LONG -> to.setInt64Value(toLong(value));
            case BLOCKS -> to.addAllBlocks(each(value, AttributeKind::toInt));
            case LONGS -> to.addAllInt64Values(each(value, AttributeKind::toLong));
            case DOUBLES ->
                to.addAllDoubleValues(each(value, item -> ((Number) item).doubleValue()));
            case VARIABLE -> to.setVariable((String) value);
            case VARIABLES -> to.addAllVariables(each(value, String.class::cast));
            case DOUBLE -> to.setDoubleValue(((Number) value).doubleValue());
            case SCALAR -> to.setScalar(toScalar(value));
            case SCALARS -> to.addAllScalars(each(value, AttributeKind::toScalar));
          })
          .build();
    } catch (ClassCastException | ArithmeticException e) {
      throw new BadInputException(
          "attribute " + old.getName() + " is stored as " + this + ", which cannot hold " + value,
          e);
    }
  }

  private static <T> List<T> each(Object list, Function<Object, T> convert) {
    return ((List<?>) list).stream().map(convert).toList();
  }

  private static long toLong(Object value) {
    return value instanceof Integer narrow ? narrow.longValue() : (Long) value;
  }

  private static int toInt(Object value) {
    return Math.toIntExact(toLong(value));
  }

  private static Wire.Scalar toScalar(Object value) {
    Wire.Scalar.Builder scalar = Wire.Scalar.newBuilder();
    return (switch (value) {
          case Boolean flag -> scalar.setKind(SCALAR_BOOLEAN).setBoolValue(flag);
          case Float _, Double _ ->
              scalar.setKind(SCALAR_DOUBLE).setDoubleValue(((Number) value).doubleValue());
          default -> scalar.setKind(SCALAR_LONG).setInt64Value(toLong(value));
        })
        .build();
  }
}
