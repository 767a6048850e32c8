package dev.oarlock.program.internal.translate;

import dev.oarlock.core.BadModelException;
import dev.oarlock.core.graph.Attributes;
import dev.oarlock.core.graph.Graph;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.graph.Value;
import dev.oarlock.program.OpDesc;
import dev.oarlock.program.VarDesc;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Old loops and branches assign outer variables; as regions they take and yield them instead. */
final class ControlFlow {
  private ControlFlow() {}

  static void translateWhile(Translator translator, Scope scope, OpDesc op) {
    Scope body = translator.enter(scope, op);
    String condition = only(op, "Condition");
    List<String> carried = assignedOutside(body);
    List<List<Value>> inputs =
        List.of(List.of(scope.read(condition)), carried.stream().map(scope::readOrEmpty).toList());
    List<Value> arguments = body.writeAll(carried);
    translator.translateOps(body);
    List<Value> yielded = new ArrayList<>(List.of(body.read(condition)));
    yielded.addAll(body.readAll(carried));
    Graph region = new Graph(arguments, body.nodes(), yielded);
    scope.add(
        new Node(
            "while", inputs, List.of(scope.writeAll(carried)), Attributes.NONE, List.of(region)));
  }

  static void translateConditional(Translator translator, Scope scope, OpDesc op) {
    Scope branch = translator.enter(scope, op);
    Value condition = scope.read(only(op, "Cond"));
    List<String> assigned = assignedOutside(branch);
    Graph otherwise =
        new Graph(List.of(), List.of(), assigned.stream().map(scope::readOrEmpty).toList());
    translator.translateOps(branch);
    List<Value> yielded = branch.readAll(assigned);
    Attributes attributes =
        Attributes.of(op.attributes()).getBoolean("is_scalar_condition", false)
            ? Attributes.NONE
            : Attributes.NONE.with(Node.UNSUPPORTED, "only a scalar condition can be run");
    List<Graph> regions = List.of(new Graph(List.of(), branch.nodes(), yielded), otherwise);
    scope.add(
        new Node(
            "if",
            List.of(List.of(condition)),
            List.of(scope.writeAll(assigned)),
            attributes,
            regions));
  }

  /**
   * A nested loop or branch lists what it assigns among its own outputs, so one level is enough.
   */
  private static List<String> assignedOutside(Scope body) {
    Set<String> assigned = new LinkedHashSet<>();
    for (OpDesc op : body.block().ops()) {
      op.outputs().values().forEach(assigned::addAll);
    }
    assigned.removeIf(
        name ->
            body.block().var(name).isPresent()
                || body.declaration(name).map(VarDesc::kind).orElse(VarDesc.Kind.OTHER)
                    == VarDesc.Kind.OTHER);
    return List.copyOf(assigned);
  }

  private static String only(OpDesc op, String slot) {
    List<String> names = op.inputs().getOrDefault(slot, List.of());
    if (names.size() != 1) {
      throw new BadModelException(op.type() + " has no single " + slot);
    }
    return names.getFirst();
  }
}
