package dev.oarlock.program.internal.translate;

import dev.oarlock.core.LimitExceededException;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.graph.Attributes;
import dev.oarlock.core.graph.Graph;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.graph.Value;
import dev.oarlock.program.BlockDesc;
import dev.oarlock.program.VarDesc;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The value that each variable holds at the current point of a block. */
final class Scope {
  private final Translator translator;
  private final BlockDesc block;
  private final @Nullable Scope outer;
  private final int depth;
  private final Map<String, Value> current = new HashMap<>();
  private final List<Node> nodes = new ArrayList<>();

  Scope(Translator translator, BlockDesc block, @Nullable Scope outer) {
    this.translator = translator;
    this.block = block;
    this.outer = outer;
    this.depth = outer == null ? 0 : outer.depth + 1;
    if (depth > Graph.MAX_DEPTH) {
      throw new LimitExceededException(
          "its blocks nest deeper than the limit of " + Graph.MAX_DEPTH);
    }
  }

  BlockDesc block() {
    return block;
  }

  List<Node> nodes() {
    return nodes;
  }

  void add(Node node) {
    nodes.add(node);
  }

  Optional<VarDesc> declaration(String name) {
    Optional<VarDesc> own = block.var(name);
    return own.isPresent() || outer == null ? own : outer.declaration(name);
  }

  /** Gives the variable a new value, which the caller's node must produce. */
  Value write(String name) {
    Optional<VarDesc> declared = declaration(name);
    Value value = declared.isPresent() ? Value.declared(declared.get().info()) : Value.named(name);
    current.put(name, value);
    return value;
  }

  List<Value> writeAll(List<String> names) {
    List<Value> values = new ArrayList<>();
    for (String name : names) {
      values.add(write(name));
    }
    return values;
  }

  List<Value> readAll(List<String> names) {
    List<Value> values = new ArrayList<>();
    for (String name : names) {
      values.add(read(name));
    }
    return values;
  }

  Value read(String name) {
    Value value = find(name);
    if (value != null) {
      return value;
    }
    // An error only if an output depends on it: programs of 2017 carry remnants of training.
    return produce(
        "assign",
        name,
        Attributes.NONE.with(
            Node.UNSUPPORTED, "it reads '" + name + "' before anything writes it"));
  }

  /** The value that a loop or branch starts from: an empty tensor if there is none yet. */
  Value readOrEmpty(String name) {
    Value value = find(name);
    return value != null ? value : Value.literal(Tensor.of(new float[0], 0));
  }

  private @Nullable Value find(String name) {
    for (Scope scope = this; scope != null; scope = scope.outer) {
      Value value = scope.current.get(name);
      if (value != null) {
        return value;
      }
    }
    VarDesc declared = declaration(name).orElse(null);
    if (declared != null && declared.kind() == VarDesc.Kind.TENSOR_ARRAY) {
      return produce("create_array", name, Attributes.NONE);
    }
    return declared != null && declared.isPersistable() && declared.kind() == VarDesc.Kind.TENSOR
        ? translator.parameter(declared)
        : null;
  }

  private Value produce(String operator, String name, Attributes attributes) {
    Value value = write(name);
    nodes.add(Node.of(operator, List.of(), value, attributes));
    return value;
  }
}
