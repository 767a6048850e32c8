package dev.oarlock.core.internal.compile;

/** What a model is compiled for and with. */
public record Compilation(Backend backend, int threads, Constants constants) {}
