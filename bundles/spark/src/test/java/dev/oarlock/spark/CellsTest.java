package dev.oarlock.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorInfo;
import dev.oarlock.core.io.Npy;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.GenericRowWithSchema;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import scala.jdk.javaapi.CollectionConverters;

class CellsTest {
  private static final TensorInfo IMAGE = TensorInfo.of("image", DataType.FLOAT32, -1, 2, 2);
  private static final TensorInfo WORDS =
      new TensorInfo("words", Optional.of(DataType.INT64), Optional.of(List.of(-1L, 1L)), 1);

  private static Object array(Object... elements) {
    return CollectionConverters.asScala(Arrays.asList(elements));
  }

  private static Tensor read(Object cell, TensorInfo input) {
    return Cells.inputs(cell, List.of(input)).get(input.name());
  }

  @Test
  void flatNestedBatchedAndNpyAreTheSameSample() throws IOException {
    Tensor expected = Tensor.of(new float[] {1, 2, 3, 4}, 1, 2, 2);
    ByteArrayOutputStream npy = new ByteArrayOutputStream();
    Npy.write(expected, npy);
    Object nested = array(array(1.0, 2.0), array(3.0, 4.0));
    for (Object cell : List.of(array(1, 2, 3, 4), nested, array(nested), npy.toByteArray())) {
      assertThat(read(cell, IMAGE)).matches(expected::contentEquals);
    }
  }

  @Test
  void aStructFeedsEachInputByNameAndARowIsOneSequence() {
    Object struct =
        new GenericRowWithSchema(
            new Object[] {array(7, 8, 9), array(1, 2, 3, 4)},
            StructType.fromDDL("words array<int>, image array<int>"));
    Map<String, Tensor> inputs = Cells.inputs(struct, List.of(IMAGE, WORDS));
    assertThat(inputs.get("words"))
        .matches(
            Tensor.of(new long[] {7, 8, 9}, 3, 1).withLod(List.of(List.of(0, 3)))::contentEquals);
    assertThat(inputs.get("image").shape()).containsExactly(1, 2, 2);
  }

  @Test
  void saysWhatIsWrongWithARow() {
    assertRefused(null, IMAGE, "input 'image': it is null");
    assertRefused(array(1, null, 3, 4), IMAGE, "it holds a null");
    assertRefused(array(array(1, 2), array(3)), IMAGE, "differ in length along axis 1");
    assertRefused(array(1, 2, 3), IMAGE, "it has 3 values, but a sample of [-1, 2, 2] has 4");
    assertRefused("text", IMAGE, "it holds a String");
    assertRefused(new byte[3], IMAGE, "not a .npy file");
    assertRefused(array(1.5), WORDS, "1.5, which is no int64");
  }

  private static void assertRefused(Object cell, TensorInfo input, String reason) {
    assertThatThrownBy(() -> read(cell, input))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(reason);
  }
}
