package dev.oarlock.ops.cpu.x86.internal;

import dev.oarlock.ops.cpu.emit.generate.GeneratedKernels;
import dev.oarlock.ops.cpu.emit.generate.Generator;
import dev.oarlock.ops.cpu.micro.Arithmetic;
import dev.oarlock.ops.cpu.micro.NarrowProductTile;
import dev.oarlock.ops.cpu.micro.ProductTile;
import java.util.Locale;
import java.util.Optional;

/** The micro-kernels for one vector width of x86-64. */
abstract class X86Kernels extends GeneratedKernels {
  private final Isa isa;

  X86Kernels(Isa isa) {
    this.isa = isa;
  }

  /** Whether a 16-bit multiply-add is one instruction, and not two. */
  boolean usesVnni() {
    return Host.get().hasVnni(isa);
  }

  /** Zen has four ports for additions of integers, and two of them for their products. */
  boolean addsFasterThanMultiplies() {
    return !usesVnni() && Host.get().isZen3OrLater();
  }

  @Override
  public String name() {
    return isa.name().toLowerCase(Locale.ROOT);
  }

  @Override
  public Optional<String> whyUnavailable() {
    return Host.get().whyNot(isa);
  }

  @Override
  public int lanes() {
    return isa.lanes;
  }

  @Override
  public int accumulators() {
    return isa.accumulators;
  }

  @Override
  public int panelBlocks() {
    return isa.panelBlocks;
  }

  @Override
  public int maxPanelBlocks() {
    return isa.maxPanelBlocks;
  }

  /** Without VNNI the additions need ports too, of which Zen has more. */
  @Override
  public double relativeCost(Arithmetic arithmetic) {
    if (arithmetic == Arithmetic.INT16_WINOGRAD && isa == Isa.AVX2 && addsFasterThanMultiplies()) {
      return 0.54;
    }
    if (arithmetic != Arithmetic.INT16 || !Host.get().multipliesWords(isa)) {
      return super.relativeCost(arithmetic);
    }
    return usesVnni() ? 0.5 : Host.get().isZen3OrLater() ? 0.6 : 0.72;
  }

  @Override
  protected String dialect() {
    return name() + (usesVnni() ? " VNNI" : "") + (Host.get().isZen3OrLater() ? " Zen" : "");
  }

  @Override
  protected VectorAssembler assembler() {
    return new VectorAssembler(isa);
  }

  @Override
  protected Generator product(ProductTile tile) {
    return new ProductGenerator(assembler(), tile);
  }

  @Override
  protected Generator narrowProduct(NarrowProductTile tile) {
    return switch (tile.arithmetic()) {
      case INT8_X3 -> new AmxProductGenerator(assembler(), tile);
      case INT16_WINOGRAD -> new WinogradInnerProductGenerator(assembler(), tile);
      case INT16, FLOAT32 -> new PairProductGenerator(assembler(), tile, usesVnni());
    };
  }
}
