package dev.oarlock.ops.cpu.shared;

import dev.oarlock.core.spi.Backend;
import dev.oarlock.ops.cpu.micro.MicroKernels;

/**
 * The CPU's backend, for kernels in Oarlock's other bundles that are written over micro-kernels.
 */
public interface MicroBackend extends Backend {
  MicroKernels microKernels();
}
