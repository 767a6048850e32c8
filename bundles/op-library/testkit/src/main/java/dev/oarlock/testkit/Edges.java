package dev.oarlock.testkit;

import dev.oarlock.core.Engine;
import dev.oarlock.core.OarlockException;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.spi.Extension;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;

/** The variations of a case that operators most often forget. */
final class Edges {
  private static final int FAR_AXIS = 99;
  private static final Pattern NAMES_AN_AXIS =
      Pattern.compile("(?i)(.*_)?(axis|axes|dim|perm)\\??");

  private final Engine engine;
  private final List<String> faults = new ArrayList<>();

  private Edges(Engine engine) {
    this.engine = engine;
  }

  static List<String> faults(Engine engine, Trial trial) {
    Edges edges = new Edges(engine);
    edges.tryShapes(trial);
    edges.tryAxes(trial, FAR_AXIS);
    edges.tryAxes(trial, -FAR_AXIS);
    return edges.faults;
  }

  private void tryShapes(Trial trial) {
    attempt("with no rows", trial.withInputs(tensor -> emptied(tensor, 0)), false);
    attempt("with an empty last axis", trial.withInputs(tensor -> emptied(tensor, -1)), false);
    attempt("with rank 0", trial.withInputs(Edges::scalar), false);
    for (int slot = 0; slot < trial.inputs().size(); slot++) {
      if (trial.inputs().get(slot).size() == 1) {
        Tensor input = trial.inputs().get(slot).getFirst();
        attempt("with input " + slot + " empty", trial.withSlot(slot, emptied(input, 0)), false);
        attempt("with input " + slot + " of rank 0", trial.withSlot(slot, scalar(input)), false);
      }
    }
  }

  private void tryAxes(Trial trial, long axis) {
    trial
        .attributes()
        .asMap()
        .forEach(
            (name, value) -> {
              if (NAMES_AN_AXIS.matcher(name).matches()) {
                attempt(
                    "with " + name + " " + axis,
                    trial.withAttribute(
                        name,
                        value instanceof List<?> list
                            ? Collections.nCopies(Math.max(1, list.size()), axis)
                            : axis),
                    true);
              }
            });
    List<String> slots =
        trial.definition(engine).map(Extension.Definition::inputs).orElse(List.of());
    for (int slot = 0; slot < Math.min(slots.size(), trial.inputs().size()); slot++) {
      if (NAMES_AN_AXIS.matcher(slots.get(slot)).matches() && !trial.inputs().get(slot).isEmpty()) {
        attempt(
            "with " + slots.get(slot) + " " + axis,
            trial.withSlot(slot, Tensor.of(new long[] {axis}, 1)),
            true);
      }
    }
  }

  private void attempt(String variation, Trial trial, boolean mustRefuse) {
    try {
      trial.run(engine);
      if (mustRefuse) {
        faults.add(variation + ": it gave an answer, where a BadInputException is expected");
      }
    } catch (OarlockException e) {
      Throwable cause = e;
      while (cause.getCause() != null) {
        cause = cause.getCause();
      }
      if (!(cause instanceof OarlockException)) {
        faults.add(
            "%s: it threw %s, where an answer or a BadInputException is expected"
                .formatted(variation, cause));
      }
    }
  }

  private static Tensor emptied(Tensor tensor, int axis) {
    int[] shape = tensor.type().rank() == 0 ? new int[1] : tensor.shape();
    shape[Math.floorMod(axis, shape.length)] = 0;
    return Tensor.zeros(tensor.type().withShape(shape));
  }

  private static Tensor scalar(Tensor tensor) {
    Tensor scalar = Tensor.zeros(TensorType.of(tensor.dataType()));
    scalar.setDouble(0, tensor.size() == 0 ? 0 : tensor.getDouble(0));
    return scalar;
  }
}
