package dev.oarlock.core;

/** What flows along an edge of a running graph. */
public sealed interface Datum permits Tensor, TensorArray {}
