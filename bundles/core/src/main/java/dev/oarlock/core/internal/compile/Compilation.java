package dev.oarlock.core.internal.compile;

import dev.oarlock.core.spi.Backend;

/** What a model is compiled for and with. */
public record Compilation(Backend backend, int threads, Constants constants) {}
