package dev.oarlock.server.internal.kserve;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.io.Elements;
import dev.oarlock.server.internal.http.HttpError;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.PriorityQueue;
import java.util.function.IntToDoubleFunction;

/** What is sent for one output: its numbers, or its best classes as text. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Payload(
    String datatype,
    int[] shape,
    long byteSize,
    Writing<JsonGenerator> asJson,
    Writing<OutputStream> asBinary) {
  private static final int MOST_CLASSES = 1 << 20;

  /** Writes the elements. */
  interface Writing<T> {
    void writeTo(T out) throws IOException;
  }

  static Payload of(Output output, Tensor tensor, boolean isBatch) {
    return output.classes() == 0 ? numbers(tensor) : classes(tensor, output, isBatch);
  }

  private static Payload numbers(Tensor tensor) {
    return new Payload(
        Datatypes.name(tensor.dataType()),
        tensor.shape(),
        tensor.type().byteSize(),
        json -> JsonData.write(tensor.parts(), json),
        out -> Elements.write(tensor, out));
  }

  /**
   * Triton's {@code SCORE:INDEX}, best first. Of each row of a batch, and else of the whole tensor.
   */
  private static Payload classes(Tensor scores, Output output, boolean isBatch) {
    int rank = scores.type().rank();
    int rows = isBatch ? scores.type().dim(0) : 1;
    int width = scores.type().size(isBatch ? 1 : 0, rank);
    int count = (int) Math.min(output.classes(), width);
    if ((long) rows * count > MOST_CLASSES) {
      throw new HttpError(
          413,
          "parameters.classification of '%s' asks for more than %s classes in all"
              .formatted(output.name(), MOST_CLASSES));
    }
    List<String> texts = new ArrayList<>();
    for (int row = 0; row < rows; row++) {
      int start = row * width;
      for (int index : best(count, width, at -> scores.getDouble(start + at))) {
        texts.add(score(scores, start + index) + ":" + index);
      }
    }
    return new Payload(
        "BYTES",
        isBatch ? new int[] {rows, count} : new int[] {count},
        texts.stream().mapToLong(text -> Integer.BYTES + (long) text.length()).sum(),
        json -> json.writeArray(texts.toArray(String[]::new), 0, texts.size()),
        out -> writeBinary(texts, out));
  }

  private static String score(Tensor scores, int at) {
    return scores.dataType().isFloating()
        ? String.format(Locale.ROOT, "%f", scores.getDouble(at))
        : Long.toString(scores.getLong(at));
  }

  private static List<Integer> best(int count, int of, IntToDoubleFunction score) {
    Comparator<Integer> worstFirst =
        Comparator.<Integer>comparingDouble(score::applyAsDouble)
            .thenComparing(Comparator.reverseOrder());
    PriorityQueue<Integer> kept = new PriorityQueue<>(worstFirst);
    for (int index = 0; index < of; index++) {
      kept.add(index);
      if (kept.size() > count) {
        kept.remove();
      }
    }
    return kept.stream().sorted(worstFirst.reversed()).toList();
  }

  private static void writeBinary(List<String> texts, OutputStream out) throws IOException {
    for (String text : texts) {
      out.write(
          ByteBuffer.allocate(Integer.BYTES)
              .order(ByteOrder.LITTLE_ENDIAN)
              .putInt(text.length())
              .array());
      out.write(text.getBytes(US_ASCII));
    }
  }
}
