package dev.oarlock.core.internal.compile;

import dev.oarlock.core.spi.Backend;
import dev.oarlock.core.spi.Budget;
import dev.oarlock.core.spi.Gpu;
import org.jspecify.annotations.Nullable;

/** What a model is compiled for and with. */
public record Compilation(
    Backend backend, Gpu.@Nullable Backend gpu, int threads, Constants constants, Budget budget) {}
