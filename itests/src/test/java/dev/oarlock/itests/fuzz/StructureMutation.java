package dev.oarlock.itests.fuzz;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.Tensor;
import dev.oarlock.program.BlockDesc;
import dev.oarlock.program.OpDesc;
import dev.oarlock.program.PaddleModel;
import dev.oarlock.program.VarDesc;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Changes a model's operators, attributes, wiring, weights and inputs. The file stays well formed,
 * so that the change reaches the passes and the kernels.
 */
final class StructureMutation {
  private static final Pattern INERT =
      Pattern.compile(
          "op_.*|.*(mkldnn|onednn|cudnn|quant).*|place|stop_gradient|persistable|struct_name|trainable");

  private final PaddleModel model;
  private final Map<String, Tensor> inputs;
  private final Vocabulary vocabulary;
  private final Values values;
  private final List<String> log;
  private final List<OpDesc> live = new ArrayList<>();
  private final Set<String> liveNames = new TreeSet<>();

  StructureMutation(
      PaddleModel model,
      Map<String, Tensor> inputs,
      Vocabulary vocabulary,
      Values values,
      List<String> log) {
    this.model = model;
    this.inputs = inputs;
    this.vocabulary = vocabulary;
    this.values = values;
    this.log = log;
    // A case holds many operators side by side, and the first refusal would hide the others.
    keepOneFetch();
  }

  private void keepOneFetch() {
    BlockDesc main = model.program().blocks().getFirst();
    List<OpDesc> ops = main.ops();
    OpDesc kept = values.pick(ops.stream().filter(op -> op.type().endsWith("fetch")).toList());
    kept.inputs().values().forEach(liveNames::addAll);
    for (int at = ops.size() - 1; at >= 0; at--) {
      OpDesc op = ops.get(at);
      if (op.type().endsWith("fetch") && !op.equals(kept)) {
        main.removeOp(at);
      } else if (op.outputs().values().stream()
          .flatMap(List::stream)
          .anyMatch(liveNames::contains)) {
        markLive(op);
      }
    }
  }

  private void markLive(OpDesc op) {
    op.inputs().values().forEach(liveNames::addAll);
    if (op.type().matches("p|(1\\.)?(data|feed)")) {
      op.attributes().values().forEach(name -> liveNames.add(name.toString()));
    } else {
      live.add(op);
    }
    op.blocks().forEach(block -> block.ops().forEach(this::markLive));
  }

  void apply() {
    int kind = values.below(20);
    try {
      if (kind < 7 || live.isEmpty()) {
        changeTensor();
      } else if (kind < 15) {
        changeAttribute(values.pick(live));
      } else if (kind < 17) {
        changeType(values.pick(live));
      } else {
        rewire(values.pick(live));
      }
    } catch (BadInputException refused) {
      log.add("(refused: " + refused.getMessage() + ")");
    }
  }

  private void changeTensor() {
    List<String> names =
        liveNames.stream()
            .filter(name -> inputs.containsKey(name) || model.weights().containsKey(name))
            .toList();
    if (names.isEmpty()) {
      return;
    }
    String name = values.pick(names);
    Map<String, Tensor> holder = inputs.containsKey(name) ? inputs : model.weights();
    Tensor tensor = values.tensor(holder.get(name));
    holder.put(name, tensor);
    log.add(name + " := " + tensor + tensor.type().lod());
    BlockDesc main = model.program().blocks().getFirst();
    String variable =
        main.ops().stream()
            .filter(
                op -> op.type().matches("p|1\\.(data|feed)") && op.attributes().containsValue(name))
            .flatMap(op -> op.outputs().get("0").stream())
            .findFirst()
            .orElse(name);
    long[] shape = Arrays.stream(tensor.shape()).asLongStream().toArray();
    main.var(variable).ifPresent(declared -> declared.setType(tensor.dataType(), shape));
  }

  private void changeAttribute(OpDesc op) {
    Map<String, Object> known = new TreeMap<>(vocabulary.attributesOf(op.type()));
    known.putAll(op.attributes());
    known.keySet().removeIf(INERT.asMatchPredicate());
    if (known.isEmpty()) {
      changeTensor();
      return;
    }
    String name = values.pick(List.copyOf(known.keySet()));
    int kind = values.below(20);
    if (kind < 2) {
      op.removeAttribute(name);
    }
    if (kind > 0) {
      Object old = kind == 1 ? values.pick(List.of(1, 1f, "", true, List.of(1))) : known.get(name);
      op.setAttribute(name, changed(name, old));
    }
    log.add(op.type() + "." + name + " := " + op.attributes().get(name));
  }

  private Object changed(String name, Object old) {
    return switch (old) {
      case Boolean flag -> !flag;
      case Integer number -> (int) values.whole(number);
      case Long number -> values.whole(number);
      case Float number -> (float) values.real(number);
      case Double number -> values.real(number);
      case List<?> list -> values.list(new ArrayList<Object>(list), 1, item -> changed(name, item));
      default -> values.pick(vocabulary.textsOf(name));
    };
  }

  private void changeType(OpDesc op) {
    String type = values.pick(vocabulary.typesLike(op));
    // A parameter is written in a form of its own, which FileMutation covers.
    if (type.equals("p")) {
      return;
    }
    log.add(op.type() + " := " + type);
    op.setType(type);
    if (values.oneIn(2)) {
      vocabulary.attributesOf(type).forEach(op::setAttribute);
    }
  }

  private void rewire(OpDesc op) {
    boolean output = values.oneIn(5);
    Map<String, List<String>> slots = output ? op.outputs() : op.inputs();
    List<String> variables =
        values.pick(model.program().blocks()).vars().stream().map(VarDesc::name).toList();
    if (slots.isEmpty() || variables.isEmpty()) {
      return;
    }
    String slot = values.pick(List.copyOf(slots.keySet()));
    List<String> names = values.list(slots.get(slot), "", _ -> values.pick(variables));
    log.add(op.type() + (output ? " output " : " input ") + slot + " := " + names);
    if (output) {
      op.setOutput(slot, names);
    } else {
      op.setInput(slot, names);
    }
  }
}
