package dev.oarlock.itests.kernels;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.oarlock.ops.cpu.arm.internal.NeonKernels;
import dev.oarlock.ops.cpu.emit.ArmFeatures;
import dev.oarlock.ops.cpu.emit.EmittedKernels;
import dev.oarlock.ops.cpu.internal.scalar.ScalarKernels;
import dev.oarlock.ops.cpu.micro.Arithmetic;
import dev.oarlock.ops.cpu.micro.Grid;
import dev.oarlock.ops.cpu.micro.Job;
import dev.oarlock.ops.cpu.micro.MicroKernels;
import dev.oarlock.ops.cpu.micro.NarrowProductTile;
import dev.oarlock.ops.cpu.micro.NarrowingTile;
import dev.oarlock.ops.cpu.x86.internal.AmxKernels;
import dev.oarlock.ops.cpu.x86.internal.Avx2Kernels;
import dev.oarlock.ops.cpu.x86.internal.Avx512Kernels;
import dev.oarlock.ops.cpu.x86.internal.WithoutVnni;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Narrowing and its product, emitted and in plain Java, in buffers of just the claimed size. */
class NarrowProductsTest {
  private static final int ROUNDS = EmittedKernelsTest.ROUNDS / 8;

  static Stream<Arguments> arithmetics() {
    return Stream.of(
        Arguments.of(new WithoutVnni(false), Arithmetic.INT16, 3e-4f),
        Arguments.of(new WithoutVnni(false), Arithmetic.INT16_WINOGRAD, 3e-4f),
        Arguments.of(new WithoutVnni(true), Arithmetic.INT16, 3e-4f),
        Arguments.of(new Avx2Kernels(), Arithmetic.INT16, 3e-4f),
        Arguments.of(new Avx512Kernels(), Arithmetic.INT16, 3e-4f),
        Arguments.of(new AmxKernels(), Arithmetic.INT8_X3, 2e-5f),
        Arguments.of(new NeonKernels(), Arithmetic.INT8_X3, 2e-5f),
        Arguments.of(withoutMatrixProducts(), Arithmetic.INT8_X3, 2e-5f));
  }

  private static NeonKernels withoutMatrixProducts() {
    boolean dotProducts = Double.isFinite(new NeonKernels().relativeCost(Arithmetic.INT8_X3));
    return new NeonKernels(new ArmFeatures(dotProducts, false));
  }

  static boolean runs(EmittedKernels kernels, Arithmetic arithmetic) {
    return kernels.whyUnavailable().isEmpty() && Double.isFinite(kernels.relativeCost(arithmetic));
  }

  private static void assumeRuns(EmittedKernels kernels, Arithmetic arithmetic) {
    assumeTrue(
        runs(kernels, arithmetic),
        () -> "skipped: this processor has no " + arithmetic + " for " + kernels.name());
  }

  /** In int16 a norm's last bit may round a value the other way. */
  @ParameterizedTest
  @MethodSource("arithmetics")
  void agreeWithPlainJava(EmittedKernels emitted, Arithmetic arithmetic, float tolerance) {
    assumeRuns(emitted, arithmetic);
    MicroKernels plain =
        new ScalarKernels(emitted.lanes(), emitted.accumulators(), emitted.maxPanelBlocks());
    CheckingCaller checked = new CheckingCaller(emitted);
    for (int seed = 0; seed < ROUNDS; seed++) {
      // One large value takes a pixel's whole range.
      float spike = seed % 3 == 0 ? 30 : 0;
      float[] found = run(checked, arithmetic, seed, spike);
      assertThat(found).isNotEmpty();
      EmittedKernelsTest.assertClose(
          found, run(plain, arithmetic, seed, spike), tolerance, "seed " + seed);
      assertThat(checked.registersSurvived()).as("the saved registers, seed %d", seed).isTrue();
    }
  }

  @ParameterizedTest
  @MethodSource("arithmetics")
  void reportAValueThatIsNotFinite(EmittedKernels emitted, Arithmetic arithmetic) {
    assumeRuns(emitted, arithmetic);
    for (int seed = 0; seed < ROUNDS / 3; seed++) {
      float poison = seed % 2 == 0 ? Float.NaN : Float.NEGATIVE_INFINITY;
      assertThat(run(emitted, arithmetic, seed, poison)).as("seed %d", seed).isEmpty();
    }
  }

  /**
   * The output's memory; nothing if the narrowing has refused. The poison is added to one value.
   */
  private static float[] run(MicroKernels kernels, Arithmetic arithmetic, int seed, float poison) {
    Random random = new Random(seed);
    int lanes = kernels.lanes();
    int blocks = random.nextInt(arithmetic.maxPanelBlocks(kernels)) + 1;
    int pixels = random.nextInt(arithmetic.maxPixels(kernels, blocks)) + 1;
    int tiles = random.nextInt(1, 4);
    try (Arena arena = Arena.ofConfined()) {
      Job reading = new Job(arena.allocate(Job.ARGUMENT_BYTES, 64));
      reading.outerTaps = random.nextInt(1, 3);
      reading.outerStride = random.nextInt(100);
      reading.innerTaps = random.nextInt(1, 3);
      reading.innerStride = random.nextInt(100);
      reading.depthBlocks = random.nextInt(Math.max(4, 48 / lanes));
      int tail = random.nextInt(reading.depthBlocks == 0 ? 1 : 0, lanes);
      int depth = (int) reading.depth(tail, lanes);
      int group =
          IntStream.of(4, 3, 2, 1).filter(it -> pixels * tiles % it == 0).findFirst().orElseThrow();
      NarrowingTile narrowing =
          new NarrowingTile(arithmetic, group, depth, tail, random.nextInt(1, 40));
      reading.tiles = pixels * tiles / group;
      reading.input.inner(random.nextInt(200));
      fill(arena, random, reading.input, reading.tiles, narrowing.inputReach(reading, lanes));
      fill(arena, random, reading.output, reading.tiles, narrowing.outputReach(reading, lanes));
      fill(arena, random, reading.operand, 1, 1);
      reading.operand.tileStride = 0;
      // What no row covers must not count.
      reading.output.memory.fill((byte) -1);
      long victim =
          random.nextInt(reading.tiles) * reading.input.tileStride
              + (long) random.nextInt(group) * narrowing.inputStep();
      MemorySegment input = reading.input.memory;
      input.setAtIndex(JAVA_FLOAT, victim, input.getAtIndex(JAVA_FLOAT, victim) + poison);
      kernels.compile(narrowing).run(reading);
      if (!Float.isFinite(reading.operand.memory.get(JAVA_FLOAT, 0))) {
        return new float[0];
      }
      NarrowProductTile product =
          new NarrowProductTile(
              arithmetic,
              pixels,
              blocks,
              depth,
              lanes * random.nextInt(1, 3),
              random.nextInt(lanes) + 1,
              EmittedKernelsTest.epilogue(random));
      return multiply(kernels, product, tiles, reading.output.memory, arena, random);
    }
  }

  private static float[] multiply(
      MicroKernels kernels,
      NarrowProductTile tile,
      int tiles,
      MemorySegment rows,
      Arena arena,
      Random random) {
    int lanes = kernels.lanes();
    Job job = new Job(arena.allocate(Job.ARGUMENT_BYTES, 64)).loops(1, 1, tiles);
    job.input.at(rows, 0).strides(0, 0, tile.inputReach(job, lanes));
    job.output.inner((long) tile.pixels() * tile.step() + random.nextInt(9));
    job.operand.inner(random.nextInt(200));
    fill(arena, random, job.output, tiles, tile.outputReach(job, lanes));
    fill(arena, random, job.operand, tiles, tile.operandReach(job.operand.innerStride, lanes));
    fill(
        arena,
        random,
        job.parameters,
        tiles,
        (long) tile.blocks() * tile.epilogue().parameters() * lanes);
    job.weights.memory = Guarded.floats(arena, tile.weightsReach(job, lanes), random.nextBoolean());
    float[] column = new float[tile.depth()];
    int[] words = new int[tile.arithmetic().columnWords(tile.depth())];
    for (int channel = 0, width = tile.blocks() * lanes; channel < width; channel++) {
      for (int k = 0; k < column.length; k++) {
        column[k] = random.nextFloat(-1, 1);
      }
      assertThat(tile.arithmetic().encode(column, 0, column.length, words, 0)).isTrue();
      for (int k = 0; k < words.length; k++) {
        job.weights.memory.setAtIndex(JAVA_INT, (long) k * width + channel, words[k]);
      }
    }
    kernels.compile(tile).run(job);
    return job.output.memory.toArray(JAVA_FLOAT);
  }

  private static void fill(Arena arena, Random random, Grid grid, int tiles, long reach) {
    grid.strides(0, 0, reach).memory = Guarded.noise(arena, tiles * reach, random);
  }
}
