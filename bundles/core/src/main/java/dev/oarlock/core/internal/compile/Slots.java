package dev.oarlock.core.internal.compile;

import dev.oarlock.core.UnsupportedOperatorException;
import dev.oarlock.core.graph.Attributes;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.graph.Value;
import dev.oarlock.core.spi.Extension;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Brings a node's slots into the form that its operator's definition declares. */
final class Slots {
  private static final String OPTIONAL = "?";

  private Slots() {}

  static Node fit(Node node, Extension.Definition definition, Set<Value> needed) {
    if (node.attributes().has(Node.UNSUPPORTED)) {
      throw new UnsupportedOperatorException(node.attributes().getString(Node.UNSUPPORTED, ""));
    }
    List<List<Value>> inputs =
        ordered(node.inputs(), node.attributes(), Node.INPUT_NAMES, definition.inputs());
    List<List<Value>> outputs =
        ordered(node.outputs(), node.attributes(), Node.OUTPUT_NAMES, definition.outputs());
    int declaredInputs = definition.inputs().size();
    int declaredOutputs = definition.outputs().size();
    for (int slot = 0; slot < inputs.size(); slot++) {
      if (slot >= declaredInputs && !inputs.get(slot).isEmpty()) {
        throw new UnsupportedOperatorException(
            "it is given other inputs than " + definition.inputs());
      }
      if (slot < declaredInputs
          && inputs.get(slot).isEmpty()
          && !definition.inputs().get(slot).endsWith(OPTIONAL)) {
        throw new UnsupportedOperatorException(
            "its input " + definition.inputs().get(slot) + " is absent");
      }
    }
    for (int slot = 0; slot < outputs.size(); slot++) {
      if (slot >= declaredOutputs && !Collections.disjoint(needed, outputs.get(slot))) {
        throw new UnsupportedOperatorException(
            "the model reads other outputs than " + definition.outputs());
      }
      if (slot < declaredOutputs && outputs.get(slot).isEmpty()) {
        outputs.set(slot, List.of(Value.named(definition.outputs().get(slot))));
      }
    }
    return new Node(
        node.operator(),
        inputs.subList(0, declaredInputs),
        outputs.subList(0, declaredOutputs),
        node.attributes(),
        node.regions());
  }

  /** The declared slots first, then any others. */
  private static List<List<Value>> ordered(
      List<List<Value>> slots, Attributes attributes, String namesKey, List<String> declared) {
    List<List<Value>> ordered = new ArrayList<>(Collections.nCopies(declared.size(), List.of()));
    for (int slot = 0; slot < slots.size(); slot++) {
      // Lone slots match whatever their names: in 2017 an activation's output was Y, and later Out.
      boolean lone = slots.size() == 1 && declared.size() == 1;
      int position =
          !lone && attributes.asMap().get(namesKey) instanceof List<?> names
              ? indexOf(declared, names.get(slot).toString())
              : slot;
      if (position < declared.size()) {
        ordered.set(position, slots.get(slot));
      } else {
        ordered.add(slots.get(slot));
      }
    }
    return ordered;
  }

  private static int indexOf(List<String> declared, String name) {
    int position = 0;
    while (position < declared.size()
        && !declared.get(position).replace(OPTIONAL, "").equalsIgnoreCase(name)) {
      position++;
    }
    return position;
  }
}
