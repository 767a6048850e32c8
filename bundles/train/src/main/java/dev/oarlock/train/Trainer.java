package dev.oarlock.train;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.BadModelException;
import dev.oarlock.core.Engine;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.UnsupportedOperatorException;
import dev.oarlock.core.graph.Value;
import dev.oarlock.program.PaddleModel;
import dev.oarlock.train.internal.graph.Head;
import dev.oarlock.train.internal.graph.TrainingGraph;
import dev.oarlock.train.internal.ops.Seeds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Trains a model, a batch at a time. The model's own weights change with each step, so it can be
 * loaded or exported between any two. For one thread at a time.
 */
public final class Trainer implements AutoCloseable {
  private final PaddleModel model;
  private final Recipe recipe;
  private final TrainingGraph graph;
  private final DataParallel parallel;
  private final List<float[]> trained = new ArrayList<>();
  private final List<float[]> averages = new ArrayList<>();
  private final List<float[][]> slots = new ArrayList<>();
  private final Map<String, Tensor> slotsByName = new LinkedHashMap<>();

  /** By trained weight, the elements that belong to frozen classes. */
  private final Map<Integer, int[]> frozenElements = new HashMap<>();

  private long steps;

  private Trainer(Engine engine, PaddleModel model, Recipe recipe) {
    this.model = model;
    this.recipe = recipe;
    graph =
        TrainingGraph.of(
            model.toSource(),
            recipe.loss::append,
            recipe.loss.takesLogits(),
            recipe.frozen,
            engine.providers());
    for (String name : graph.trained()) {
      trained.add(adopt(name));
      List<String> suffixes = recipe.optimizer.slots();
      slots.add(new float[suffixes.size()][trained.getLast().length]);
      for (int slot = 0; slot < suffixes.size(); slot++) {
        slotsByName.put(
            name + suffixes.get(slot), Tensor.of(slots.getLast()[slot], weight(name).shape()));
      }
    }
    if (!recipe.frozenClasses.isEmpty()) {
      freezeClasses(Head.of(model.toSource()));
    }
    // A layer that is used twice has one pair of averages.
    Map<String, float[]> adopted = new HashMap<>();
    graph
        .statistics()
        .forEach(each -> averages.add(adopted.computeIfAbsent(each.weight(), this::adopt)));
    parallel = new DataParallel(engine, graph.source());
  }

  /**
   * Appends the loss and the backward pass, and compiles them. The engine's {@code trainer_count}
   * says into how many parts each batch is split.
   *
   * @throws UnsupportedOperatorException naming the operators that have no gradient rule
   */
  public static Trainer open(Engine engine, PaddleModel model, Recipe recipe) {
    return new Trainer(engine, model, recipe);
  }

  private void freezeClasses(Head head) {
    int classes = head.classes(model);
    for (String name : head.names().stream().filter(graph.trained()::contains).toList()) {
      int stride = head.classStride(name, weight(name).type());
      frozenElements.put(
          graph.trained().indexOf(name),
          IntStream.range(0, weight(name).size())
              .filter(at -> recipe.frozenClasses.contains(at / stride % classes))
              .toArray());
    }
  }

  private Tensor weight(String name) {
    Tensor weight = model.weights().get(name);
    if (weight == null) {
      throw new BadModelException("the weight " + name + " has no value");
    }
    return weight;
  }

  private float[] adopt(String name) {
    float[] values = weight(name).toFloatArray();
    model.weights().put(name, Tensor.of(values, weight(name).shape()));
    return values;
  }

  /** The weights that it changes, in the order of their use. */
  public List<String> trainedWeights() {
    return graph.trained();
  }

  /** How many steps it has taken, with those of a restored checkpoint. */
  public long steps() {
    return steps;
  }

  /** Computes what the next step would learn from, and changes nothing. */
  public Gradients gradients(Map<String, Tensor> inputs, Tensor labels) {
    List<float[]> outputs = run(inputs, labels);
    Map<String, Tensor> byWeight = new LinkedHashMap<>();
    for (String name : graph.trained()) {
      byWeight.put(name, Tensor.of(outputs.get(1 + byWeight.size()), weight(name).shape()));
    }
    return new Gradients(outputs.getFirst()[0], byWeight);
  }

  /**
   * Learns from a batch at the schedule's rate, and returns the loss before that.
   *
   * @throws BadInputException if the loss or a gradient is NaN or infinite; nothing is changed then
   */
  public double step(Map<String, Tensor> inputs, Tensor labels) {
    return step(inputs, labels, recipe.optimizer.schedule().rate(steps));
  }

  /** The same at another rate. */
  public double step(Map<String, Tensor> inputs, Tensor labels, double rate) {
    Bounds.notNegative("the learning rate", rate);
    List<float[]> outputs = run(inputs, labels);
    recipe.optimizer.update(trained, outputs.subList(1, 1 + trained.size()), slots, rate, ++steps);
    for (int index = 0; index < averages.size(); index++) {
      float momentum = (float) graph.statistics().get(index).momentum();
      float[] average = averages.get(index);
      float[] measured = outputs.get(1 + trained.size() + index);
      for (int at = 0; at < average.length; at++) {
        average[at] = momentum * average[at] + (1 - momentum) * measured[at];
      }
    }
    return outputs.getFirst()[0];
  }

  private List<float[]> run(Map<String, Tensor> inputs, Tensor labels) {
    Map<String, Tensor> weights = new HashMap<>();
    graph.trained().forEach(name -> weights.put(name, weight(name)));
    List<float[]> outputs = parallel.run(weights, inputs, labels, Seeds.derive(recipe.seed, steps));
    // A ReLU can swallow a NaN, so the loss alone would not tell.
    for (int index = 0; index < outputs.size(); index++) {
      for (float value : outputs.get(index)) {
        if (!Float.isFinite(value)) {
          throw new BadInputException(describe(index) + " is " + value + " at step " + (steps + 1));
        }
      }
    }
    frozenElements.forEach(
        (index, elements) -> {
          float[] gradient = outputs.get(1 + index);
          Arrays.stream(elements).forEach(at -> gradient[at] = 0);
        });
    return outputs;
  }

  private String describe(int output) {
    if (output > trained.size()) {
      return "the statistic " + graph.statistics().get(output - 1 - trained.size()).weight();
    }
    return output == 0 ? "the loss" : "the gradient of " + graph.trained().get(output - 1);
  }

  /** A copy of all that {@link #restore} needs to go on exactly from here. */
  public Checkpoint checkpoint() {
    return new Checkpoint(copy(model.weights()), copy(slotsByName), steps, Map.of());
  }

  private static Map<String, Tensor> copy(Map<String, Tensor> tensors) {
    Map<String, Tensor> copies = new LinkedHashMap<>();
    tensors.forEach((name, tensor) -> copies.put(name, tensor.copy()));
    return copies;
  }

  /** Goes back to a checkpoint of the same model and kind of optimiser, or refuses it whole. */
  public void restore(Checkpoint checkpoint) {
    requireFit(model.weights(), checkpoint.weights());
    requireFit(slotsByName, checkpoint.optimizer());
    Set<String> measured =
        graph.statistics().stream()
            .map(TrainingGraph.Statistic::weight)
            .collect(Collectors.toSet());
    boolean constantsChange =
        graph.source().parameters().stream()
            .map(Value::name)
            .filter(name -> !measured.contains(name))
            .anyMatch(
                name ->
                    !weight(name)
                        .contentEquals(checkpoint.weights().getOrDefault(name, weight(name))));
    checkpoint.weights().forEach((name, tensor) -> weight(name).memory().copyFrom(tensor.memory()));
    checkpoint
        .optimizer()
        .forEach(
            (name, tensor) ->
                Objects.requireNonNull(slotsByName.get(name)).memory().copyFrom(tensor.memory()));
    steps = checkpoint.steps();
    if (constantsChange) {
      parallel.reload();
    }
  }

  private static void requireFit(Map<String, Tensor> own, Map<String, Tensor> given) {
    for (String name : Stream.concat(own.keySet().stream(), given.keySet().stream()).toList()) {
      String expected = Objects.toString(own.get(name), "nothing");
      String found = Objects.toString(given.get(name), "nothing");
      if (!expected.equals(found)) {
        throw new BadInputException(
            "the checkpoint has %s for %s, where %s is expected".formatted(found, name, expected));
      }
    }
  }

  @Override
  public void close() {
    parallel.close();
  }
}
