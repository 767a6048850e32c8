package dev.oarlock.itests.fuzz;

import dev.oarlock.program.BlockDesc;
import dev.oarlock.program.OpDesc;
import dev.oarlock.program.ProgramDesc;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The operators and attributes that the programs of one format use, to graft into others. */
final class Vocabulary {
  private final Map<String, Set<String>> typesBySlots = new TreeMap<>();
  private final Map<String, Map<String, Object>> attributesByType = new TreeMap<>();
  private final Map<String, Set<String>> texts = new TreeMap<>();

  void learn(ProgramDesc program) {
    for (BlockDesc block : program.blocks()) {
      for (OpDesc op : block.ops()) {
        typesBySlots.computeIfAbsent(slots(op), _ -> new TreeSet<>()).add(op.type());
        attributesByType.computeIfAbsent(op.type(), _ -> new TreeMap<>()).putAll(op.attributes());
        op.attributes()
            .forEach(
                (name, value) -> {
                  if (value instanceof String text) {
                    texts.computeIfAbsent(name, _ -> new TreeSet<>()).add(text);
                  }
                });
      }
    }
  }

  private static String slots(OpDesc op) {
    return op.inputs().keySet() + " " + op.outputs().keySet();
  }

  /** Those with the same slots, which get furthest in its place. */
  List<String> typesLike(OpDesc op) {
    return List.copyOf(typesBySlots.getOrDefault(slots(op), attributesByType.keySet()));
  }

  Map<String, Object> attributesOf(String type) {
    return attributesByType.getOrDefault(type, Map.of());
  }

  List<String> textsOf(String attribute) {
    return List.copyOf(texts.getOrDefault(attribute, Set.of("", "NHWC", "SAME", "../x")));
  }
}
