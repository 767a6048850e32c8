package dev.oarlock.core.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.DataType;
import dev.oarlock.core.LimitExceededException;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class NpyTest {
  private static Tensor read(byte[] bytes) throws IOException {
    return Npy.read(new ByteArrayInputStream(bytes), bytes.length);
  }

  private static byte[] file(
      String descr, boolean fortran, String shape, ByteOrder order, float... values) {
    byte[] header =
        "{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }\n"
            .formatted(descr, fortran ? "True" : "False", shape)
            .getBytes(ISO_8859_1);
    ByteBuffer bytes =
        ByteBuffer.allocate(10 + header.length + 4 * values.length).order(ByteOrder.LITTLE_ENDIAN);
    bytes
        .put("\u0093NUMPY\1\0".getBytes(ISO_8859_1))
        .putShort((short) header.length)
        .put(header)
        .order(order)
        .asFloatBuffer()
        .put(values);
    return bytes.array();
  }

  @Test
  void readsFortranOrderAndBigEndian() throws IOException {
    Tensor tensor =
        read(
            file(
                ">f4",
                true,
                "2, 3, 2",
                ByteOrder.BIG_ENDIAN,
                0,
                6,
                2,
                8,
                4,
                10,
                1,
                7,
                3,
                9,
                5,
                11));
    assertThat(tensor.shape()).containsExactly(2, 3, 2);
    assertThat(tensor.toFloatArray()).containsExactly(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11);
  }

  @ParameterizedTest
  @EnumSource(DataType.class)
  void readsWhatItWrites(DataType type) throws IOException {
    for (int[] shape : new int[][] {{}, {0, 3}, {5}, {3, 7000}}) {
      Tensor tensor = Tensor.zeros(TensorType.of(type, shape));
      for (int at = 0; at < tensor.size(); at++) {
        tensor.setLong(at, at % 100);
      }
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      Npy.write(tensor, out);
      assertThat(read(out.toByteArray()).contentEquals(tensor)).as("%s", tensor).isTrue();
    }
  }

  @Test
  void refusesEveryTruncation() {
    byte[] whole = file("<f4", false, "2,", ByteOrder.LITTLE_ENDIAN, 1, 2);
    for (int length = 0; length < whole.length; length++) {
      byte[] cut = Arrays.copyOf(whole, length);
      assertThatThrownBy(() -> read(cut)).isInstanceOf(BadInputException.class);
    }
  }

  @Test
  void refusesObjectsAndHugeShapesBeforeAllocating() {
    assertThatThrownBy(() -> read(file("|O", false, "2,", ByteOrder.LITTLE_ENDIAN)))
        .hasMessageContaining("element type 'O'");
    assertThatThrownBy(() -> read(file("<f4", false, "2000000000,", ByteOrder.LITTLE_ENDIAN)))
        .hasMessageContaining("cut short");
    assertThatThrownBy(() -> read(file("<f4", false, "99999, 99999", ByteOrder.LITTLE_ENDIAN)))
        .isInstanceOf(LimitExceededException.class);
  }
}
