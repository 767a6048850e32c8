package dev.oarlock.ops.cpu.x86.internal;

/** The kernels of a processor without VNNI, with both forms of its products. */
public final class WithoutVnni extends X86Kernels {
  public WithoutVnni(boolean wide) {
    super(wide ? Isa.AVX512 : Isa.AVX2);
  }

  @Override
  boolean usesVnni() {
    return false;
  }

  @Override
  boolean addsFasterThanMultiplies() {
    return true;
  }
}
