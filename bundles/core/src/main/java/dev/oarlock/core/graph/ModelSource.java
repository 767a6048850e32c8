package dev.oarlock.core.graph;

/**
 * A model before it is compiled.
 *
 * @param format the kind of file that it came from, for people to read
 * @param parameters the graph's named weights, which no node produces
 * @param weights reads their values by name, or throws a {@code BadModelException}
 */
public record ModelSource(String format, Graph graph, List<Value> parameters, Supplier<Map<String, Tensor>> weights) {}
