package dev.oarlock.core;

import java.util.List;
import java.util.SortedMap;

/**
 * Where a model runs when the GPU is used, by the types that it declares. Arithmetic on shapes and
 * constants is done once, while planning, and counts for neither side.
 *
 * @param onGpu how often each operator runs there; {@code onCpu} likewise
 * @param toGpu the values that each run copies there; {@code fromGpu} likewise
 */
public record Placement(
    SortedMap<String, Integer> onGpu,
    SortedMap<String, Integer> onCpu,
    List<String> toGpu,
    List<String> fromGpu) {}
