package dev.oarlock.program.pir.internal;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.BadModelException;
import dev.oarlock.core.TensorInfo;
import dev.oarlock.program.BlockDesc;
import dev.oarlock.program.OpDesc;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** An operator of a Paddle 3 program. */
final class PirOp implements OpDesc {
  /** Parameters are written short: this type, one result, and their attributes as a bare list. */
  static final String PARAMETER = "p";

  private static final List<String> PARAMETER_ATTRIBUTES =
      List.of("is_distributed", "is_parameter", "need_clip", "parameter_name");

  private final PirProgram program;
  private final JsonObject json;
  private final List<PirBlock> nested;

  PirOp(PirProgram program, PirBlock block, JsonObject json) {
    this.program = program;
    this.json = json;
    this.nested = PirBlock.inRegionsOf(program, json, block);
    if (isParameter()
        && (json.list("A").size() < PARAMETER_ATTRIBUTES.size() || results().size() != 1)) {
      throw new BadModelException("a parameter has no name or no result");
    }
  }

  private boolean isParameter() {
    return type().equals(PARAMETER);
  }

  /**
   * A recurrent layer's dropout state is a parameter too, and some exports leave it out of the
   * file.
   */
  private boolean isStored() {
    boolean declaredPersistable =
        json.get("OA") instanceof List<?> flags
            && !flags.isEmpty()
            && Objects.equals(flags.getFirst(), 1L);
    return declaredPersistable || !json.list("A").get(3).toString().endsWith("__non_persistable");
  }

  Optional<TensorInfo> weight() {
    return isParameter() && isStored()
        ? Optional.of(results().getFirst().info(json.list("A").get(3).toString()))
        : Optional.empty();
  }

  @Override
  public String type() {
    return json.tag();
  }

  @Override
  public void setType(String type) {
    json.put("#", type);
  }

  List<Long> operands() {
    List<Long> ids = new ArrayList<>();
    for (JsonObject operand : json.objects("I")) {
      ids.add(operand.integer("%"));
    }
    return ids;
  }

  List<PirVar> results() {
    List<PirVar> results = new ArrayList<>();
    for (JsonObject result : json.objects("O")) {
      results.add(new PirVar(result, isParameter()));
    }
    return results;
  }

  @Override
  public Map<String, List<String>> inputs() {
    return bySlot(operands());
  }

  @Override
  public void setInput(String slot, List<String> variables) {
    setSlot(
        "I",
        slot,
        variables,
        new JsonObject()
            .put("%", variables.isEmpty() ? PirVar.ABSENT : PirVar.id(variables.getFirst())));
  }

  @Override
  public Map<String, List<String>> outputs() {
    return bySlot(results().stream().map(PirVar::id).toList());
  }

  @Override
  public void setOutput(String slot, List<String> variables) {
    JsonObject absent =
        new JsonObject().put("%", PirVar.ABSENT).put("TT", new JsonObject().put("#", "NULL"));
    setSlot(
        "O",
        slot,
        variables,
        variables.isEmpty() ? absent : program.variable(variables.getFirst()).json());
  }

  private static Map<String, List<String>> bySlot(List<Long> ids) {
    Map<String, List<String>> slots = new LinkedHashMap<>();
    for (long id : ids) {
      slots.put(
          Integer.toString(slots.size()), id == PirVar.ABSENT ? List.of() : List.of("%" + id));
    }
    return Collections.unmodifiableMap(slots);
  }

  private void setSlot(String key, String slot, List<String> variables, JsonObject value) {
    List<Object> slots = new ArrayList<>(json.objects(key));
    if (variables.size() > 1
        || !slot.matches("\\d{1,9}")
        || Integer.parseInt(slot) > slots.size()) {
      throw new BadInputException(
          "a Paddle 3 slot holds one variable, and is numbered from 0 to %s; found %s = %s"
              .formatted(slots.size(), slot, variables));
    }
    if (Integer.parseInt(slot) == slots.size()) {
      slots.add(value);
    } else {
      slots.set(Integer.parseInt(slot), value);
    }
    json.put(key, isParameter() ? value : slots);
  }

  @Override
  public Map<String, Object> attributes() {
    Map<String, Object> values = new LinkedHashMap<>();
    if (isParameter()) {
      PARAMETER_ATTRIBUTES.forEach(name -> values.put(name, json.list("A").get(values.size())));
    } else {
      for (JsonObject entry : attributeEntries()) {
        values.put(entry.text("N"), PirAttributes.read(entry.object("AT")));
      }
    }
    return Collections.unmodifiableMap(values);
  }

  private List<JsonObject> attributeEntries() {
    List<JsonObject> entries = json.objects("A");
    entries.addAll(json.objects("OA"));
    return entries;
  }

  @Override
  public void setAttribute(String name, Object value) {
    if (isParameter()) {
      if (!PARAMETER_ATTRIBUTES.contains(name)) {
        throw new BadInputException("a parameter has only the attributes " + PARAMETER_ATTRIBUTES);
      }
      json.list("A").set(PARAMETER_ATTRIBUTES.indexOf(name), value);
      return;
    }
    for (JsonObject entry : attributeEntries()) {
      if (entry.text("N").equals(name)) {
        entry.put("AT", PirAttributes.write(name, entry.object("AT"), value));
        return;
      }
    }
    json.list("A")
        .add(new JsonObject().put("AT", PirAttributes.write(name, null, value)).put("N", name));
  }

  @Override
  public void removeAttribute(String name) {
    for (String key : List.of("A", "OA")) {
      if (json.get(key) != null) {
        json.list(key)
            .removeIf(entry -> entry instanceof JsonObject named && name.equals(named.get("N")));
      }
    }
  }

  @Override
  public List<BlockDesc> blocks() {
    return List.copyOf(nested);
  }

  List<PirBlock> nested() {
    return nested;
  }
}
