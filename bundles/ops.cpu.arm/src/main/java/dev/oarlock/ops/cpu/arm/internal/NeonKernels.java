package dev.oarlock.ops.cpu.arm.internal;

import dev.oarlock.core.spi.Provides;
import dev.oarlock.ops.cpu.emit.ArmFeatures;
import dev.oarlock.ops.cpu.emit.MachineCode;
import dev.oarlock.ops.cpu.emit.generate.GeneratedKernels;
import dev.oarlock.ops.cpu.emit.generate.Generator;
import dev.oarlock.ops.cpu.micro.Arithmetic;
import dev.oarlock.ops.cpu.micro.NarrowProductTile;
import dev.oarlock.ops.cpu.micro.ProductTile;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Emitted code for 64-bit Arm. */
@Provides
public final class NeonKernels extends GeneratedKernels {
  /** Three instructions for what takes four in float32. */
  private static final double DOT_PRODUCT_COST = 0.75;

  /** Three for eight, and those that pair the operands. */
  private static final double MATRIX_PRODUCT_COST = 0.53;

  private ArmFeatures features = new ArmFeatures(false, false);
  private @Nullable InstructionCache cache;
  private @Nullable String obstacle;
  private boolean probed;

  public NeonKernels() {}

  /** As on a processor that has these, whatever the system says. */
  public NeonKernels(ArmFeatures features) {
    probe();
    this.features = features;
  }

  private synchronized void probe() {
    if (!probed) {
      probed = true;
      obstacle = MachineCode.findObstacle("Arm64", List.of("aarch64"), this::start).orElse(null);
    }
  }

  private Optional<String> start() {
    features = ArmFeatures.detect();
    cache = new InstructionCache();
    return Optional.empty();
  }

  @Override
  public String name() {
    return "neon";
  }

  @Override
  public int rank() {
    return 15;
  }

  @Override
  public Optional<String> whyUnavailable() {
    probe();
    return Optional.ofNullable(obstacle);
  }

  @Override
  public int lanes() {
    return NeonAssembler.LANES;
  }

  @Override
  public int accumulators() {
    return NeonAssembler.ACCUMULATORS;
  }

  @Override
  public int panelBlocks() {
    return 4;
  }

  @Override
  public int maxPanelBlocks() {
    return 4;
  }

  @Override
  public double relativeCost(Arithmetic arithmetic) {
    probe();
    if (arithmetic != Arithmetic.INT8_X3 || !features.dotProducts()) {
      return super.relativeCost(arithmetic);
    }
    return features.matrixProducts() ? MATRIX_PRODUCT_COST : DOT_PRODUCT_COST;
  }

  @Override
  protected String dialect() {
    probe();
    return name() + (features.matrixProducts() ? " I8MM" : "");
  }

  @Override
  protected NeonAssembler assembler() {
    return new NeonAssembler();
  }

  @Override
  protected Generator product(ProductTile tile) {
    return new ProductGenerator(assembler(), tile);
  }

  @Override
  protected Generator narrowProduct(NarrowProductTile tile) {
    probe();
    return features.matrixProducts()
        ? new MatrixProductGenerator(assembler(), tile)
        : new DotProductGenerator(assembler(), tile);
  }

  @Override
  public MachineCode install(byte[] instructions) {
    probe();
    return Objects.requireNonNull(cache, obstacle).flushed(super.install(instructions));
  }
}
