package dev.oarlock.server.internal.page;

import dev.oarlock.core.Model;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorInfo;
import dev.oarlock.core.TensorType;
import dev.oarlock.json.Json;
import dev.oarlock.server.internal.http.HttpError;
import dev.oarlock.server.internal.http.JsonField;
import dev.oarlock.server.internal.kserve.Datatypes;
import dev.oarlock.server.internal.kserve.InputReader;
import dev.oarlock.server.internal.models.ServedModel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Times each step of a model, on inputs that are all ones. */
final class StepTimes {
  private static final int MOST_RUNS = 25;
  private static final int MOST_WARM_UPS = 2000;
  private static final int MOST_STEPS = 5000;
  private static final Duration ENOUGH = Duration.ofMillis(500);

  /** Suits most picture models, whose sizes must be multiples of 32. */
  private static final long SIDE = 320;

  private record Step(String operator, String operands, long flops, long nanos) {
    Map<String, Object> toJson() {
      return Json.object(
          "operator", operator, "operands", operands, "flops", flops, "ms", nanos / 1e6);
    }
  }

  private StepTimes() {}

  /** That of the last request, or else the declared one with a guess for each variable size. */
  static List<Long> likelyShape(ServedModel served, TensorInfo input) {
    TensorType last = served.lastInputs().get(input.name());
    if (last != null) {
      return Arrays.stream(last.shape()).asLongStream().boxed().toList();
    }
    List<Long> declared = input.shape().orElse(List.of(-1L));
    List<Long> shape = new ArrayList<>();
    for (long size : declared) {
      long guess = shape.isEmpty() ? 1 : declared.size() == 4 ? SIDE : 32;
      shape.add(size >= 0 ? size : guess);
    }
    return shape;
  }

  /** Each step's median, after runs that plan, emit the kernels and let Java compile. */
  static Map<String, Object> measure(Model model, JsonField shapes, long mostBytes) {
    Map<String, Tensor> inputs = new HashMap<>();
    long bytes = 0;
    for (TensorInfo input : model.inputs()) {
      TensorType type = InputReader.shaped(Datatypes.of(input), shapes.get(input.name()), input);
      bytes += type.byteSize();
      if (bytes > mostBytes) {
        throw new HttpError(
            413, "shapes asks for inputs larger than a request may be (--max-body)");
      }
      inputs.put(input.name(), ones(type, input.lodLevel()));
    }
    int warmUps = 0;
    for (long end = System.nanoTime() + ENOUGH.toNanos();
        warmUps == 0 || (warmUps < MOST_WARM_UPS && System.nanoTime() < end);
        warmUps++) {
      model.run(inputs, (_, _, _, _) -> {});
    }
    List<List<Step>> runs = new ArrayList<>();
    long end = System.nanoTime() + ENOUGH.toNanos();
    do {
      List<Step> steps = new ArrayList<>();
      model.run(
          inputs,
          (operator, operands, flops, nanos) ->
              steps.add(new Step(operator, operands, flops, nanos)));
      runs.add(steps);
    } while (runs.size() < MOST_RUNS && System.nanoTime() < end);
    List<Step> median =
        IntStream.range(0, runs.getFirst().size())
            .mapToObj(position -> median(runs, position))
            .toList();
    return Json.object(
        "runs", runs.size(),
        "warmUps", warmUps,
        "ms", median.stream().mapToLong(Step::nanos).sum() / 1e6,
        "count", median.size(),
        "steps", median.stream().limit(MOST_STEPS).map(Step::toJson).toList());
  }

  /** A loop that depends on chance may give runs of different lengths. */
  private static Step median(List<List<Step>> runs, int position) {
    List<Step> sorted =
        runs.stream()
            .filter(run -> position < run.size())
            .map(run -> run.get(position))
            .sorted(Comparator.comparingLong(Step::nanos))
            .toList();
    return sorted.get((sorted.size() - 1) / 2);
  }

  /** Where the model takes sequences, the rows are one. */
  private static Tensor ones(TensorType type, int lodLevels) {
    Tensor tensor = Tensor.zeros(type);
    for (int index = 0; index < tensor.size(); index++) {
      tensor.setLong(index, 1);
    }
    return tensor.withLod(
        IntStream.range(0, lodLevels)
            .mapToObj(level -> List.of(0, level + 1 < lodLevels ? 1 : type.dim(0)))
            .toList());
  }
}
