package dev.oarlock.program.internal.translate;

import dev.oarlock.core.BadModelException;
import dev.oarlock.core.DataType;
import dev.oarlock.core.OarlockException;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.graph.Attributes;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.graph.Value;
import dev.oarlock.program.OpDesc;
import dev.oarlock.program.VarDesc;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * An operator of Paddle 1 or 2 on its way to Paddle 3's form. A rule names the slots in their new
 * order; attributes carry over. An input that the rule does not take makes the node unsupported, so
 * that it is never ignored in silence.
 */
final class OldOp {
  private static final List<String> BOOKKEEPING =
      List.of("op_callstack", "op_namescope", "op_role", "op_role_var", "op_device");

  private final Scope scope;
  private final OpDesc op;
  private final Attributes old;
  private final Map<String, Object> attributes;
  private final Map<String, List<String>> untakenInputs;
  private final Map<String, List<String>> untakenOutputs;
  private final List<List<Value>> inputs = new ArrayList<>();
  private final List<List<String>> outputs = new ArrayList<>();
  private String operator;

  OldOp(Scope scope, OpDesc op) {
    this.scope = scope;
    this.op = op;
    this.operator = op.type();
    this.attributes = new HashMap<>(op.attributes());
    BOOKKEEPING.forEach(attributes::remove);
    this.old = Attributes.of(attributes);
    this.untakenInputs = new LinkedHashMap<>(op.inputs());
    if (op instanceof VariableAttributes more) {
      untakenInputs.putAll(more.variableAttributes());
    }
    this.untakenOutputs = new LinkedHashMap<>(op.outputs());
  }

  void translate() {
    try {
      if (!(FusedRules.apply(this)
          || NetworkRules.apply(this)
          || MathRules.apply(this)
          || TensorRules.apply(this)
          || IndexingRules.apply(this)
          || SequenceRules.apply(this)
          || FillingRules.apply(this)
          || AlgebraRules.apply(this)
          || StatisticsRules.apply(this)
          || LossRules.apply(this)
          || QuantisationRules.apply(this)
          || DetectionRules.apply(this))) {
        keepAsItIs();
      }
    } catch (OarlockException e) {
      refuse(String.valueOf(e.getMessage()));
    }
    for (String slot : List.copyOf(untakenInputs.keySet())) {
      if (has(slot)) {
        refuse("its input " + slot + " is not implemented");
        input(slot);
      }
    }
    // Batch norm names its statistics as outputs too, but leaves them as they are at inference.
    for (List<String> names : untakenOutputs.values()) {
      if (attributes.containsKey(Node.UNSUPPORTED)
          || op.inputs().values().stream().allMatch(read -> Collections.disjoint(read, names))) {
        outputs.add(names);
      }
    }
    List<List<Value>> results = new ArrayList<>();
    for (List<String> names : outputs) {
      results.add(scope.writeAll(names));
    }
    scope.add(new Node(operator, inputs, results, Attributes.of(attributes), List.of()));
  }

  /** An operator that no rule knows keeps its names, for a bundle that is installed later. */
  private void keepAsItIs() {
    List<String> inputNames = List.copyOf(untakenInputs.keySet());
    List<String> outputNames = List.copyOf(untakenOutputs.keySet());
    inputNames.forEach(this::input);
    outputNames.forEach(this::output);
    set(Node.INPUT_NAMES, inputNames).set(Node.OUTPUT_NAMES, outputNames);
  }

  String type() {
    return op.type();
  }

  Attributes old() {
    return old;
  }

  OldOp as(String newOperator) {
    operator = newOperator;
    return this;
  }

  /**
   * The usual shape of an operator: first input {@code X}, output {@code Out}, or in 2017 {@code
   * Y}.
   */
  OldOp simple(String newOperator) {
    return as(newOperator).input("X").output(untakenOutputs.containsKey("Out") ? "Out" : "Y");
  }

  boolean has(String slot) {
    return !untakenInputs.getOrDefault(slot, List.of()).isEmpty();
  }

  boolean isArray(String slot) {
    return has(slot)
        && op.inputs().getOrDefault(slot, List.of()).stream()
            .allMatch(
                name ->
                    scope.declaration(name).map(VarDesc::kind).orElse(null)
                        == VarDesc.Kind.TENSOR_ARRAY);
  }

  List<Value> take(String slot) {
    return scope.readAll(Objects.requireNonNullElse(untakenInputs.remove(slot), List.of()));
  }

  Value takeOne(String slot) {
    List<Value> values = take(slot);
    if (values.size() != 1) {
      throw new BadModelException(
          "its input " + slot + " holds " + values.size() + " variables, where one is expected");
    }
    return values.getFirst();
  }

  OldOp input(String slot) {
    inputs.add(take(slot));
    return this;
  }

  OldOp input(Value value) {
    return inputs(List.of(value));
  }

  OldOp inputs(List<Value> values) {
    inputs.add(values);
    return this;
  }

  /** An input that was an attribute of integers, unless one of these slots overrides it. */
  OldOp integers(String attribute, long[] fallback, String... slots) {
    return overridden(attribute, slots) ? this : input(longs(old.getLongs(attribute, fallback)));
  }

  OldOp integers(String attribute, String... slots) {
    return integers(attribute, new long[0], slots);
  }

  /** An input that was an attribute of one number, unless one of these slots overrides it. */
  OldOp number(String attribute, double fallback, String... slots) {
    return overridden(attribute, slots) ? this : input(literal(old.getDouble(attribute, fallback)));
  }

  /** The same for an input that may be absent, and then has the operator's own default. */
  OldOp optionalNumber(String attribute, String... slots) {
    return overridden(attribute, slots)
        ? this
        : inputs(old.has(attribute) ? List.of(literal(old.getDouble(attribute, 0))) : List.of());
  }

  /** Those of some attributes that the file gives, for a helper that has the same defaults. */
  Map<String, Object> given(String... names) {
    Map<String, Object> given = new HashMap<>(old.asMap());
    given.keySet().retainAll(List.of(names));
    return given;
  }

  /** An input that was a number spelled out in an attribute, unless this slot overrides it. */
  OldOp text(String attribute, String fallback, String slot) {
    return overridden(attribute, slot) ? this : input(parse(old.getString(attribute, fallback)));
  }

  private static Value parse(String text) {
    try {
      return text.matches("-?\\d+")
          ? longs(Long.parseLong(text))
          : literal(Double.parseDouble(text.replace("inf", "Infinity").replace("nan", "NaN")));
    } catch (NumberFormatException e) {
      throw new BadModelException("found '" + text + "', where a number is expected", e);
    }
  }

  private boolean overridden(String attribute, String... slots) {
    List<String> candidates = new ArrayList<>(List.of(slots));
    candidates.add(attribute);
    for (String slot : candidates) {
      if (has(slot)) {
        input(slot);
        candidates.forEach(untakenInputs::remove);
        return true;
      }
    }
    return false;
  }

  OldOp output(String slot) {
    outputs.add(Objects.requireNonNullElse(untakenOutputs.remove(slot), List.of()));
    return this;
  }

  /** Takes some input slots and some output slots, whose names are set apart by spaces. */
  OldOp slots(String inputSlots, String outputSlots) {
    for (String slot : inputSlots.split(" ", -1)) {
      input(slot);
    }
    for (String slot : outputSlots.split(" ", -1)) {
      output(slot);
    }
    return this;
  }

  /** Makes the node write its result into a variable that it also reads. */
  OldOp updating(String slot) {
    return input(
            scope.read(
                op.outputs().getOrDefault(slot, List.of()).stream()
                    .findFirst()
                    .orElseThrow(() -> new BadModelException("it has no output " + slot))))
        .output(slot);
  }

  OldOp set(String attribute, Object value) {
    attributes.put(attribute, value);
    return this;
  }

  OldOp rename(String attribute, String newName) {
    Object value = attributes.remove(attribute);
    return value == null ? this : set(newName, value);
  }

  /** Turns the number of an element type into its name; -1 stands for none. */
  OldOp dataType(String attribute, DataType fallback) {
    return dataType(attribute, fallback, "dtype");
  }

  OldOp dataType(String attribute, DataType fallback, String newName) {
    int code = old.getInt(attribute, ElementTypes.code(fallback));
    attributes.remove(attribute);
    return code < 0
        ? this
        : set(newName, ElementTypes.of(code).map(DataType::toString).orElse("number " + code));
  }

  /** Refuses a switch that only Paddle's own optimiser sets, and that changes the answer. */
  OldOp without(String... switches) {
    for (String name : switches) {
      Object value = attributes.getOrDefault(name, false);
      if (!List.of(false, 0, "", List.of()).contains(value)) {
        refuse(name + " is " + value + ", which is not implemented");
      }
    }
    return this;
  }

  OldOp refuse(String reason) {
    attributes.putIfAbsent(Node.UNSUPPORTED, reason);
    return this;
  }

  /** Adds a node before this one, and returns its result. */
  Value helper(String helperOperator, Map<String, ?> helperAttributes, Value... operands) {
    Value result =
        Value.named((operands.length == 0 ? operator : operands[0].name()) + "." + helperOperator);
    scope.add(Node.of(helperOperator, List.of(operands), result, Attributes.of(helperAttributes)));
    return result;
  }

  /** The same, for an operator that takes all its operands in one slot. */
  Value helper(String helperOperator, Map<String, ?> helperAttributes, List<Value> operands) {
    Value result = Value.named(operator + "." + helperOperator);
    scope.add(
        new Node(
            helperOperator,
            List.of(operands),
            List.of(List.of(result)),
            Attributes.of(helperAttributes),
            List.of()));
    return result;
  }

  static int declaredRank(Value value) {
    return value
        .info()
        .shape()
        .orElseThrow(() -> new BadModelException("'" + value + "' has no declared shape"))
        .size();
  }

  static Value longs(long... values) {
    return Value.literal(Tensor.of(values, values.length));
  }

  static Value literal(double value) {
    return Value.literal(Tensor.of(new double[] {value}));
  }
}
