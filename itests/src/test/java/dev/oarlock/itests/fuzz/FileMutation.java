package dev.oarlock.itests.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnknownFieldSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Changes one node of a program file's syntax tree, with no regard for what it means. */
final class FileMutation {
  private static final Pattern JSON_VALUE =
      Pattern.compile("\"[^\"]*\"|-?\\d[\\d.e+-]*|true|false|\\[[^\\[\\]{}]*]");
  private static final List<String> JSON_ODDITIES =
      List.of(
          "null",
          "[]",
          "{}",
          "[[]]",
          "[{}]",
          "\"\"",
          "true",
          "1e999",
          "0.5",
          "99999999999999999999");

  private FileMutation() {}

  static byte[] ofJson(byte[] file, Values values) {
    String text = new String(file, UTF_8);
    List<MatchResult> tokens = JSON_VALUE.matcher(text).results().toList();
    MatchResult token = values.pick(tokens);
    String other =
        switch (values.below(4)) {
          case 0 -> Long.toString(values.whole(0));
          case 1 -> values.pick(JSON_ODDITIES);
          default -> values.pick(tokens).group();
        };
    boolean isKey = text.startsWith(":", token.end());
    return (text.substring(0, token.start())
            + (isKey && !other.startsWith("\"") ? "\"?\"" : other)
            + text.substring(token.end()))
        .getBytes(UTF_8);
  }

  static byte[] ofProtobuf(byte[] file, Values values) {
    return ofMessage(ByteString.copyFrom(file), values).toByteArray();
  }

  private static ByteString ofMessage(ByteString bytes, Values values) {
    UnknownFieldSet message;
    try {
      message = UnknownFieldSet.parseFrom(bytes);
    } catch (InvalidProtocolBufferException isText) {
      return values.pick(List.of(ByteString.EMPTY, ByteString.copyFromUtf8("../").concat(bytes)));
    }
    List<Integer> numbers = new ArrayList<>();
    message
        .asMap()
        .forEach(
            (number, field) ->
                numbers.addAll(
                    Collections.nCopies(1 + 4 * field.getLengthDelimitedList().size(), number)));
    int number =
        numbers.isEmpty() || values.oneIn(20) ? 1 + values.below(21) : values.pick(numbers);
    UnknownFieldSet.Field old = message.getField(number);
    UnknownFieldSet.Field.Builder field = UnknownFieldSet.Field.newBuilder();
    List<ByteString> parts = new ArrayList<>(old.getLengthDelimitedList());
    if (parts.isEmpty()) {
      values.list(old.getVarintList(), 0L, values::whole).forEach(field::addVarint);
    } else if (values.oneIn(6)) {
      values
          .list(parts, ByteString.EMPTY, _ -> values.pick(parts))
          .forEach(field::addLengthDelimited);
    } else {
      int at = values.below(parts.size());
      parts.set(at, ofMessage(parts.get(at), values));
      parts.forEach(field::addLengthDelimited);
    }
    return message.toBuilder().addField(number, field.build()).build().toByteString();
  }
}
