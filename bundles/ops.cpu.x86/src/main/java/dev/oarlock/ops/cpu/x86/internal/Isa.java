package dev.oarlock.ops.cpu.x86.internal;

import dev.oarlock.ops.cpu.micro.Pairing;

/** The two vector widths. Every generator is written once, over these numbers. */
enum Isa {
  AVX2(8, 16, 12, 2, 3, new Pairing(2, 4, 2)),
  AVX512(16, 32, 24, 4, 4, new Pairing(5, 7, 3));

  final int lanes;
  final int registers;
  final int accumulators;
  final int panelBlocks;
  final int maxPanelBlocks;

  @SuppressWarnings("ImmutableEnumChecker") // A record of numbers.
  final Pairing pairing;

  Isa(
      int lanes,
      int registers,
      int accumulators,
      int panelBlocks,
      int maxPanelBlocks,
      Pairing pairing) {
    this.pairing = pairing;
    this.lanes = lanes;
    this.registers = registers;
    this.accumulators = accumulators;
    this.panelBlocks = panelBlocks;
    this.maxPanelBlocks = maxPanelBlocks;
  }
}
