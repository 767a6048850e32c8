package dev.oarlock.core.graph;

import dev.oarlock.core.Tensor;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * A model before it is compiled.
 *
 * @param format the kind of file that it came from, for people to read
 * @param parameters the graph's named weights, which no node produces
 * @param weights reads their values by name, or throws a {@code BadModelException}
 */
public record ModelSource(
    String format, Graph graph, List<Value> parameters, Supplier<Map<String, Tensor>> weights) {}
