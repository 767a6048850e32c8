package dev.oarlock.ops.cpu.internal.tuned;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.oarlock.core.Precision;
import dev.oarlock.core.Settings;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.spi.Budget;
import dev.oarlock.ops.cpu.internal.scalar.ScalarKernels;
import dev.oarlock.ops.cpu.micro.Arithmetic;
import dev.oarlock.ops.cpu.micro.KernelCache;
import dev.oarlock.ops.shared.Sliding;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The cache must tell apart all the matrices that the same numbers can become. */
class CachedWeightsTest {
  private static final int CHANNELS = 16;

  @TempDir Path folder;

  private static Cpu cpu(String folder) {
    return new Cpu(
        new ScalarKernels(),
        Precision.FAST,
        Arena.ofAuto(),
        new Budget(Settings.defaults()),
        new KernelCache(folder, "a build", 256 << 20));
  }

  private static List<Matrix> matrices(Cpu cpu, float[] values, float[] scale) {
    List<Matrix> matrices = new ArrayList<>();
    for (int[] sides : new int[][] {{4, 4}, {2, 8}, {8, 2}}) {
      Tensor tensor = Tensor.of(values, CHANNELS, CHANNELS, sides[0], sides[1]);
      matrices.addAll(new WinogradFilter(cpu, new Filter(tensor, 1, false), scale).pieces());
      for (int form = 0; form < 8; form++) {
        int dilation = 1 + form / 4;
        Filter filter = new Filter(tensor, 1 + form % 2, form / 2 % 2 == 1);
        matrices.addAll(
            new DirectConvolution(cpu, filter, scale, false)
                .matrices(
                    new Sliding.Axis(20, sides[0], 3, dilation, 0, 2),
                    new Sliding.Axis(20, sides[1], 1, 1, 0, 2)));
      }
    }
    for (boolean transposed : List.of(false, true)) {
      matrices.add(new Linear(cpu, Tensor.of(values, 64, 64), transposed).matrix(scale));
    }
    return matrices;
  }

  private static Optional<int[]> packed(Matrix matrix, Arithmetic arithmetic) {
    return matrix
        .packed(arithmetic, new Panels(matrix.cpu(), matrix.columns(), arithmetic))
        .map(memory -> memory.toArray(JAVA_INT));
  }

  private static List<int[]> packAll(Cpu cpu) {
    Random random = new Random(0);
    float[] values = new float[64 * 64];
    for (int at = 0; at < values.length; at++) {
      values[at] = random.nextFloat(-1, 1);
    }
    float[] others = values.clone();
    others[others.length - 1] = 5;
    List<Matrix> all = matrices(cpu, values, new float[] {1});
    all.addAll(matrices(cpu, values, new float[] {1, 2}));
    all.addAll(matrices(cpu, others, new float[] {1}));
    return all.stream()
        .flatMap(
            matrix ->
                List.of(Arithmetic.INT16, Arithmetic.INT16_WINOGRAD).stream()
                    .map(arithmetic -> packed(matrix, arithmetic).orElseThrow()))
        .toList();
  }

  @Test
  void areThoseThatPackingGives() {
    List<int[]> expected = packAll(cpu(null));
    assertThat(packAll(cpu(folder.toString()))).containsExactlyElementsOf(expected);
    assertThat(folder).isNotEmptyDirectory();
    assertThat(packAll(cpu(folder.toString()))).containsExactlyElementsOf(expected);
  }

  @Test
  void aWeightThatDoesNotFitIsNeverKept() {
    float[] values = new float[64 * 64];
    values[7] = Float.POSITIVE_INFINITY;
    for (int process = 0; process < 2; process++) {
      Linear layer = new Linear(cpu(folder.toString()), Tensor.of(values, 64, 64), false);
      assertThat(packed(layer.matrix(new float[] {1}), Arithmetic.INT16)).isEmpty();
    }
  }
}
